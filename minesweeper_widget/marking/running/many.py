"""Runs many hand-ins at once."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait

from tqdm import tqdm

from ..hand_ins.found import HandIn
from ..scheme import Marks, Scheme
from .hand_in import Marking, mark
from .kernel import Kernels
from .project import ProjectMarking
from .run_all import Limits


def mark_all(
    hand_ins: Sequence[HandIn], scheme: Scheme, limits: Limits, jobs: int | None
) -> Mapping[HandIn, Marks]:
    """Return what each hand-in earns. After Ctrl-C, those that were not finished are missing."""
    kind = ProjectMarking if scheme.is_project else Marking
    return mark_until_interrupted([kind(each, scheme, limits) for each in hand_ins], jobs)


def mark_until_interrupted(
    markings: Sequence[Marking], jobs: int | None, doing: str = "Marking"
) -> Mapping[HandIn, Marks]:
    # The standard library's count ignores a container's limit. This import is slow for a kernel.
    from loky import cpu_count  # type: ignore[import-untyped]

    kernels = Kernels()
    futures: dict[Future[Marks], HandIn] = {}
    pool = ThreadPoolExecutor(jobs or cpu_count())
    try:
        for marking in markings:
            futures[pool.submit(mark, marking, kernels)] = marking.hand_in
        for future in tqdm(futures, doing, unit="hand-in"):
            # In short waits, because a long one may not notice Ctrl-C.
            while wait([future], timeout=0.2).not_done:
                pass
            future.result()
    except KeyboardInterrupt:
        pass
    finally:
        kernels.cancelled.set()
        pool.shutdown(cancel_futures=True)
        kernels.close()
    finished = [future for future in futures if not future.cancelled() and not future.exception()]
    return {futures[future]: future.result() for future in finished}
