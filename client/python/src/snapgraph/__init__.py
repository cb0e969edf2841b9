"""The client of Snapgraph. Start with local(), or with a Client of a running server.

snapgraph.plot draws, snapgraph.sklearn has transformers, and snapgraph.spark scales.
"""

from snapgraph.client import Client, local
from snapgraph.cluster import Lease, Member, Purge
from snapgraph.errors import (
    Aborted,
    AlreadyExists,
    Busy,
    Cancelled,
    DataLoss,
    DeadlineExceeded,
    FailedPrecondition,
    GraphNotFound,
    ImportNote,
    InvalidArgument,
    ModelNotFound,
    NewerThanModel,
    NodeNotFound,
    NotFound,
    PermissionDenied,
    RequestIdReused,
    ResourceExhausted,
    SnapgraphError,
    Unauthenticated,
    Unavailable,
)
from snapgraph.evaluation import Evaluation, Quality, Tuning
from snapgraph.feeds import Feed
from snapgraph.graph import Graph
from snapgraph.graph_data import GraphData
from snapgraph.jobs import Job, JobInfo
from snapgraph.model import Model
from snapgraph.node_tables import Clusters, Embeddings, Links, PageRanks
from snapgraph.results import (
    AttributeSummary,
    Backup,
    Changes,
    Community,
    FeatureSummary,
    Field,
    GraphInfo,
    ImportSummary,
    ModelInfo,
    Neighbors,
    Ranking,
    Recommendation,
    Scored,
    Similar,
)
from snapgraph.search import Search, hsverse
from snapgraph.signatures import (
    Comparison,
    DriftSeries,
    GraphDistance,
    NearestGraphs,
    Signature,
    Signatures,
)
from snapgraph.writes import Batch

__all__ = [
    "Aborted",
    "AlreadyExists",
    "AttributeSummary",
    "Backup",
    "Batch",
    "Busy",
    "Cancelled",
    "Changes",
    "Client",
    "Clusters",
    "Community",
    "Comparison",
    "DataLoss",
    "DeadlineExceeded",
    "DriftSeries",
    "Embeddings",
    "Evaluation",
    "FailedPrecondition",
    "FeatureSummary",
    "Feed",
    "Field",
    "Graph",
    "GraphData",
    "GraphDistance",
    "GraphInfo",
    "GraphNotFound",
    "ImportNote",
    "ImportSummary",
    "InvalidArgument",
    "Job",
    "JobInfo",
    "Lease",
    "Links",
    "Member",
    "Model",
    "ModelInfo",
    "ModelNotFound",
    "NearestGraphs",
    "Neighbors",
    "NewerThanModel",
    "NodeNotFound",
    "NotFound",
    "PageRanks",
    "PermissionDenied",
    "Purge",
    "Quality",
    "Ranking",
    "Recommendation",
    "RequestIdReused",
    "ResourceExhausted",
    "Scored",
    "Search",
    "Signature",
    "Signatures",
    "Similar",
    "SnapgraphError",
    "Tuning",
    "Unauthenticated",
    "Unavailable",
    "hsverse",
    "local",
]
