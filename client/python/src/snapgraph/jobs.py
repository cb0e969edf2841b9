"""Work that goes on in the server, apart from any call."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any, Generic, Self, TypeVar

from google.protobuf.message import Message

from snapgraph._progress import Progress
from snapgraph._transport import Transport, error_for
from snapgraph.errors import Aborted, DeadlineExceeded
from snapgraph.evaluation import Evaluation, Tuning
from snapgraph.options import choice_of, fill
from snapgraph.results import ModelInfo, time_of
from snapgraph.signatures import Comparison, NearestGraphs, Signature
from snapgraph.v1 import snapgraph_pb2 as pb

T = TypeVar("T")

RESULTS: dict[str, Any] = {
    "describe_graph": Signature,
    "compare_graphs": Comparison,
    "find_nearest_graphs": NearestGraphs,
    "train_model": ModelInfo,
    "evaluate": Evaluation,
    "tune": Tuning,
}


@dataclass(frozen=True)
class JobInfo:
    id: int
    kind: str
    graph: str
    revision: int
    state: str
    """queued, running, succeeded, failed or cancelled."""
    progress: float
    memory_bytes: int
    started: datetime | None
    ended: datetime | None
    error: str | None

    @classmethod
    def of(cls, job: pb.Job) -> Self:
        return cls(
            job.id,
            job.kind,
            job.graph,
            job.revision,
            choice_of(job, "state"),
            job.progress,
            job.memory_bytes,
            time_of(job, "create_time"),
            time_of(job, "end_time"),
            job.error_message or None,
        )


class Job(Generic[T]):
    """A handle on a job. The job outlives it, and Client.job() finds the job again by its id."""

    def __init__(self, transport: Transport, progress: Progress, job_id: int) -> None:
        self._transport = transport
        self._progress = progress
        self.id = job_id
        self._restart: Callable[[], pb.Job] | None = None

    @classmethod
    def start(cls, transport: Transport, progress: Progress, method: str, request: Message) -> Self:
        begin = partial(transport.call, method, request, pb.Job)
        job = cls(transport, progress, begin().id)
        if transport.session.is_cluster:
            job._restart = begin
        return job

    def __repr__(self) -> str:
        return f"Job({self.id})"

    def info(self) -> JobInfo:
        return JobInfo.of(self._get())

    def cancel(self) -> None:
        """A running job ends soon after. One that has ended stays as it is."""
        self._transport.call("CancelJob", fill(pb.CancelJobRequest, id=self.id), pb.Job)

    def result(self, timeout: float | None = None) -> T:
        """Waits for the job's end, and raises any error of it. A timeout leaves it running.

        In a cluster, a job that is aborted with its server is started once more, with a new id.
        """
        deadline = None if timeout is None else time.monotonic() + timeout
        try:
            return self._await(deadline)
        except Aborted:
            if self._restart is None:
                raise
        self.id, self._restart = self._restart().id, None
        return self._await(deadline)

    def _await(self, deadline: float | None) -> T:
        pause = 0.002
        with self._progress.bar(
            f"Job {self.id}", 1, "", bar_format="{l_bar}{bar}| {elapsed}"
        ) as bar:
            while (job := self._get()).state in (pb.Job.STATE_QUEUED, pb.Job.STATE_RUNNING):
                if deadline is not None and time.monotonic() >= deadline:
                    raise DeadlineExceeded(
                        f"job {self.id} has not ended yet; wait again, or cancel it"
                    )
                bar.update(job.progress - bar.n)
                time.sleep(pause)
                pause = min(1.1 * pause, 0.1)
        if job.error_code != 0:
            raise error_for(job.error_code, f"job {self.id}: {job.error_message}")
        result: T = RESULTS[job.kind].of(getattr(job.result, job.kind))
        return result

    def result_or_cancel(self) -> T:
        """As result(), but an interrupt cancels the job."""
        try:
            return self.result()
        except KeyboardInterrupt:
            self.cancel()
            raise

    def _get(self) -> pb.Job:
        return self._transport.call("GetJob", fill(pb.GetJobRequest, id=self.id), pb.Job)
