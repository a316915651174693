import pytest

from scholarmap.home import sql
from scholarmap.model.errors import HomeError

# One list cannot be put on disk in parts.
HUNGRY = "CREATE TABLE whole AS SELECT list_sum(list(range)) AS total FROM range(5000000)"


def test_a_step_that_cannot_work_on_disk_gets_more_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(sql, "_LEAST_MB", 20)
    tries = []
    with sql.connect(tmp_path) as db:
        sql.with_room(db, lambda: tries.append(1) or db.execute(HUNGRY))
        assert db.sql("FROM whole").fetchall() == [(5_000_000 * 4_999_999 // 2,)]
    assert len(tries) > 1


def test_the_limit_that_a_user_sets_is_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("SCHOLARMAP_MERGE_MEMORY", "20MB")
    with pytest.raises(HomeError, match="more than the 20MB"), sql.connect(tmp_path) as db:
        sql.with_room(db, lambda: db.execute(HUNGRY))
