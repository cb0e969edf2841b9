"""What a call can raise. A wrong type is a plain TypeError, and an unreadable file an OSError."""


class SnapgraphError(Exception):
    """The base of all. Its message names the cause and, where there is one, the remedy."""


class InvalidArgument(SnapgraphError, ValueError):
    """A value is out of range, or data is malformed or could mean two things."""


class RequestIdReused(InvalidArgument):
    """The request id belongs to another batch."""


class NotFound(SnapgraphError, LookupError):
    """No such graph, node, model, job or kept signature."""


class GraphNotFound(NotFound):
    """No graph has this name."""


class NodeNotFound(NotFound):
    """The graph has no such node."""


class ModelNotFound(NotFound):
    """The graph has no model of this name."""


class NewerThanModel(NodeNotFound):
    """The graph has the node, and the model does not."""


class AlreadyExists(SnapgraphError):
    """The graph's name is taken."""


class Aborted(SnapgraphError):
    """The graph changed under the call, or the server's stop ended a job."""


class FailedPrecondition(SnapgraphError):
    """The call is not possible, as when the graph is empty or the server is a replica."""


class ResourceExhausted(SnapgraphError):
    """The work is past a limit, or would not fit in the server's memory or on its disk."""


class Unavailable(SnapgraphError, ConnectionError):
    """No server answered within the client's patience."""


class Busy(Unavailable):
    """The server kept refusing the call for lack of room. It changed nothing."""


class DeadlineExceeded(SnapgraphError, TimeoutError):
    """The call did not finish within the client's timeout."""


class Cancelled(SnapgraphError):
    """The call or the job was cancelled."""


class Unauthenticated(SnapgraphError):
    """The server needs a token, and got none of its own."""


class PermissionDenied(SnapgraphError):
    """The token's role does not allow the call."""


class DataLoss(SnapgraphError):
    """A file of the server's store is damaged."""


class ImportNote(UserWarning):
    """An import passed over something that an argument would have it read."""
