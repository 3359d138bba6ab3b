import os
from types import SimpleNamespace

import pytest

from portal.operations.processes import LEAST_BATCHES, map_in_processes


def with_process(batch):
    return batch, os.getpid()


@pytest.mark.parametrize("in_transaction", [False, True])
def test_batches_keep_their_order_and_leave_this_process_only_outside_a_transaction(monkeypatch, in_transaction):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    connection = SimpleNamespace(in_atomic_block=in_transaction, close=lambda: None)
    monkeypatch.setattr("portal.operations.processes.connection", connection)
    done, processes = zip(*map_in_processes(with_process, list(range(LEAST_BATCHES))), strict=True)
    assert (done, os.getpid() in processes) == (tuple(range(LEAST_BATCHES)), in_transaction)
