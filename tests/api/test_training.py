"""What training leaves in the graph, also when it fails."""

import threading

import pytest

import scholarmap
from scholarmap.api import backend, writeback
from scholarmap.model.errors import NotEnoughDataError, UnknownNameError, UpdateRunningError
from scholarmap.store import profiles, vectors
from support.exports import two_communities, wos_file, wos_record
from support.graphs import snapshot, wipe


@pytest.fixture
def trained(atlas, tmp_path):
    atlas.build(two_communities(tmp_path / "papers.txt"))
    return atlas


def embeddings(db):
    return db.read("MATCH (v:SmVenue) RETURN v.key, v.embedding, v.x ORDER BY v.key")


def fail(*_):
    raise KeyboardInterrupt


def test_the_published_recipe_repeats_for_a_seed_wherever_the_nodes_are_stored(trained, db):
    trained.train("venues", method="paper")
    assert set(trained.similar("venues", "Alpha", top=2)["name"]) == {"Beta", "Gamma"}
    first = snapshot(trained)
    wipe(db)
    db.write("UNWIND range(1, 77) AS n CREATE (:Filler)")
    trained.publish()
    db.write("MATCH (n:Filler) DELETE n")
    assert snapshot(trained) == first
    trained.train("venues", method="paper")
    assert snapshot(trained) == first


def test_a_failed_training_leaves_one_whole_space(trained, db, monkeypatch):
    before, answer = embeddings(db), trained.similar("venues", "Alpha")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(writeback.spaces, "write", fail)
        trained.train("venues", seed=1)
    assert trained.similar("venues", "Alpha").equals(answer)

    run_statement = vectors.rows

    def fail_at_the_links(transaction, statement, parameters):
        return (
            fail() if "CREATE" in statement else run_statement(transaction, statement, parameters)
        )

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(vectors, "rows", fail_at_the_links)
        trained.train("venues", seed=1)
    assert embeddings(db) == before
    finished = trained.similar("venues", "Alpha")
    assert embeddings(db) != before
    trained.train("venues", seed=1)
    assert trained.similar("venues", "Alpha").equals(finished)


def test_a_reader_is_told_of_a_running_update_and_a_writer_waits(trained, db, monkeypatch):
    monkeypatch.setattr(backend, "_PATIENCE_SECONDS", 0)
    waiting = threading.Event()

    class Listener(scholarmap.Progress):
        def say(self, message):
            if message.startswith("Waiting for another command"):
                waiting.set()

    login = {"uri": db.address.uri, "password": db.address.password}
    with scholarmap.open(trained.home, progress=Listener(), **login) as other:
        with trained._backend.writing():
            db.write("MATCH (a:SmAtlas) SET a.writing = true")
            with pytest.raises(UpdateRunningError):
                other.similar("venues", "Alpha")
            assert "an update is running" in other.status()["value"].tolist()
            writer = threading.Thread(target=other.publish)
            writer.start()
            assert waiting.wait(30)
        writer.join()
        assert len(other.similar("venues", "Alpha")) == 5


def test_a_load_makes_the_space_stale_and_build_trains_it_again(trained, tmp_path):
    assert not trained.build(tmp_path / "papers.txt").trained
    more = wos_file(
        tmp_path / "more.txt",
        wos_record(100, SO="Rare", SN="0003-598X"),
        wos_record(101, SO="Rare", SN="0028-0836"),
        wos_record(102, SO="Alpha", SN="0305-4403"),
    )
    trained.load(more)
    stale = "MATCH (r:Run {key: 'space:venues'}) RETURN r.stale"
    assert trained.cypher(stale).iloc[0, 0]
    assert len(trained.similar("venues", "0305-4403")) == 5
    with pytest.raises(UnknownNameError, match=r"fits 2 venues.*\n  issn:0003-598X  Rare"):
        trained.similar("venues", "rare")

    assert "venues" in [run.name for run in trained.build(more).trained]
    assert not trained.cypher(stale).iloc[0, 0]
    with pytest.raises(NotEnoughDataError, match=r"Rare has no vector.*10 citations"):
        trained.similar("venues", "0003-598X")


def test_build_says_why_it_skips_a_space(atlas, tmp_path):
    report = atlas.build(wos_file(tmp_path / "one.txt", wos_record(1)))
    assert "cited references" in report.skipped["venues"]
    with pytest.raises(NotEnoughDataError, match="scholarmap train venues"):
        atlas.similar("venues", "Journal of Tests")


def test_retracted_and_unchosen_papers_are_left_out(trained, tmp_path):
    with pytest.raises(NotEnoughDataError):
        trained.train("venues", papers=scholarmap.PaperFilter(years=(1990, 1999)))
    retracted = [
        wos_record(n, SO="Zeta", DT="Article; Retracted Publication") for n in range(5, 60, 6)
    ]
    trained.load(wos_file(tmp_path / "retractions.txt", *retracted))
    run = trained.train("venues", papers=scholarmap.PaperFilter(years=(2020, 2020)))
    assert run.parameters["years"] == [2020, 2020]
    assert sorted(trained.space("venues").names) == ["Alpha", "Beta", "Delta", "Epsilon", "Gamma"]


def test_a_map_reuses_the_counts_of_training_until_citations_change(trained, db, monkeypatch):
    def citations():
        address = db.address
        with scholarmap.open(trained.home, uri=address.uri, password=address.password) as atlas:
            return atlas.map("venues")["local_citations"].sum()

    counted, count = [], profiles.uses
    monkeypatch.setattr(profiles, "uses", lambda *given: counted.append(1) or count(*given))
    in_graph = "MATCH (:SmPaper)-[r:CITES]->()-[:PUBLISHED_IN]->(v) WHERE v.x IS NOT NULL"
    before = db.read(f"{in_graph} RETURN count(r) AS n")[0]["n"]
    assert (citations(), counted) == (before, [])
    files = len([*trained.home.glob("caches/*/*")])
    db.write(f"{in_graph} WITH r LIMIT 3 DELETE r")
    assert citations() == before - 3
    assert len([*trained.home.glob("caches/*/*")]) == files
