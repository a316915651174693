-- References join the papers that they cite. The rest become works of their own.
-- Papers keep their numbers as items here, and references are numbered after them.

CREATE TABLE paper_signature AS
SELECT DISTINCT paper, lead, surname, year, volume_key AS volume, page_key AS page, title_key AS title,
       paper_venue.venue, words
FROM record JOIN record_paper USING (rec) LEFT JOIN paper_venue USING (paper)
LEFT JOIN (
    SELECT name, journal_words(name) AS words FROM (SELECT DISTINCT venue.name FROM record)
) ON name = record.venue.name;

CREATE TABLE author_key AS
SELECT *, surname(lead) AS surname
FROM (SELECT author, lead_name(author) AS lead FROM (SELECT DISTINCT author FROM reference_text));

-- References carry wrong DOIs, and one on a well-cited book would hand all its citations to a
-- stranger. So a reference keeps one DOI, and none that its paper, or most references to it,
-- describe as another work. Of several, it keeps a loaded paper's, else the most used.
CREATE TABLE reference_doi AS
WITH claim AS (
    SELECT item, uses, surname, year, number_key(volume) AS volume, number_key(page) AS page, doi
    FROM (SELECT *, unnest(ids) AS doi FROM reference_text) LEFT JOIN author_key USING (author)
    WHERE doi ^@ 'doi:'
), description AS (
    SELECT doi, surname, year, volume, page, sum(uses) AS uses FROM claim GROUP BY ALL
    UNION ALL
    SELECT doi, surname, year, volume, page, 1 << 30
    FROM paper_signature JOIN (SELECT paper, unnest(anchors) AS doi FROM paper) USING (paper)
), usual AS (
    SELECT doi, sum(uses) AS uses, arg_max({surname: surname, year: year, volume: volume, page: page},
                                           (uses << 64) + hash(surname, year, volume, page)) AS work
    FROM description GROUP BY doi
)
SELECT item, arg_max(doi, (usual.uses << 64) + hash(doi)) AS doi
FROM claim JOIN usual USING (doi)
WHERE (surname[:3] <> work.surname[:3] AND (volume = work.volume AND page = work.page) IS NOT true
       AND (abs(year - work.year) > 1 OR page <> work.page)) IS NOT true
GROUP BY item;

CREATE TABLE reference AS
SELECT item, uses, year, lead, surname, words, venue, volume_key AS volume, page_key AS page, title_key AS title,
       source, coalesce(keyed.title, text) AS name, len(kept) > 0 AS identified,
       CASE WHEN identified THEN kept ELSE ['ref:' || concat_ws(
           '|', coalesce(lead, ''), year, words, 'v' || volume_key, 'p' || page_key, left(title_key, 60),
           CASE WHEN coalesce(words, title_key) IS NULL THEN squash(text) END, only_in)]
       END AS anchors,
       -- A title may be cut short, but with no author its start says too little.
       CASE WHEN only_in IS NULL AND surname IS NOT NULL AND coalesce(words, title_key) IS NOT NULL
            THEN hash(lead, year, left(words, 18), volume_key, page_key, title_key) END AS description
FROM (
    SELECT r.*, lead, surname, s.words, venue, number_key(volume) AS volume_key, number_key(page) AS page_key,
           CASE WHEN title IS NOT NULL THEN squash(title) END AS title_key,
           CASE WHEN len(ids) = 0 THEN ids
                ELSE list_filter(ids, lambda id: id = doi OR NOT id ^@ 'doi:') END AS kept
    FROM reference_text r
    LEFT JOIN reference_doi USING (item) LEFT JOIN author_key USING (author)
    LEFT JOIN (FROM source_text LEFT JOIN source_venue USING (words)) s USING (source)) keyed;
DROP TABLE reference_text;
DROP TABLE record;

CREATE VIEW work_anchors AS
SELECT paper AS item, unnest(anchors) AS anchor FROM paper
UNION ALL
SELECT item, unnest(anchors) FROM reference;

-- What every database's references share: first author, year, volume and first page.
CREATE MACRO signature(surname, year, volume, page, words) AS
    CASE WHEN surname || year || volume || page IS NOT NULL THEN hash(surname, year, volume, page, left(words, 1)) END;
CREATE MACRO titled(surname, year, title) AS
    CASE WHEN length(title) >= 20 AND surname || year IS NOT NULL THEN hash(surname, year, title) END;
-- Without a page, the whole name and the initial must agree.
CREATE MACRO in_volume(lead, year, venue, volume) AS
    CASE WHEN lead || year || venue || volume IS NOT NULL THEN hash(lead, year, venue, volume) END;

CREATE VIEW work_ties AS
SELECT item, hash(anchor) AS token, 1 AS rank FROM work_anchors
UNION ALL
-- A description that fits two papers names neither.
SELECT min(paper), token, rank FROM (
    SELECT paper, unnest([2, 3, 5]) AS rank, unnest([
        signature(surname, year, volume, page, words), titled(surname, year, title),
        in_volume(lead, year, venue, volume)]) AS token
    FROM paper_signature)
WHERE token IS NOT NULL GROUP BY token, rank HAVING min(paper) = max(paper)
UNION ALL
SELECT item, token, rank FROM (
    SELECT item, unnest([2, 3, 4, 5]) AS rank, unnest([
        signature(surname, year, volume, page, words), titled(surname, year, title),
        description,
        CASE WHEN page IS NULL AND title IS NULL THEN in_volume(lead, year, venue, volume) END]) AS token
    FROM reference)
WHERE token IS NOT NULL;

CREATE VIEW work_marks AS
SELECT paper AS item, hash('paper') AS namespace, hash(paper) AS value, 1 AS rank FROM paper
UNION ALL SELECT item, hash('doi'), hash(anchor), 2 FROM work_anchors WHERE anchor ^@ 'doi:'
UNION ALL SELECT paper, hash('venue'), hash(venue), 2 FROM paper_venue
UNION ALL SELECT item, hash('venue'), hash(venue), 2 FROM reference WHERE venue IS NOT NULL;

CALL cluster('work', 'paper');

CREATE VIEW reference_work AS SELECT reference.*, cluster AS work FROM reference JOIN work_clusters USING (item);

-- The anchors of each work that is cited in several ways, and its most used reference.
CREATE TABLE respelt AS
SELECT work, arg_min(item, item - (uses << 32)) AS item, sorted_set(flatten(list(anchors))) AS anchors
FROM reference_work WHERE work IN (SELECT cluster FROM work_clusters WHERE item <> cluster) GROUP BY work;

CREATE VIEW cited_only AS
SELECT work, name, year, source, coalesce(respelt.anchors, r.anchors) AS held,
       CASE WHEN len(held) = 1 THEN held[1]
            ELSE list_min(list_transform(held, lambda a: chr(1 + anchor_rank(a)) || a))[2:] END AS key
FROM reference_work r LEFT JOIN respelt USING (work)
WHERE work > (SELECT coalesce(max(item), -1) FROM record_order) AND r.item = coalesce(respelt.item, r.item);

CREATE TABLE cites AS
SELECT DISTINCT paper, cluster AS work
FROM cited JOIN (SELECT ref, cluster FROM reference_use JOIN work_clusters USING (item)) USING (ref)
JOIN record_paper USING (rec) WHERE paper <> cluster;
DROP TABLE cited;
DROP TABLE paper_signature;

-- A record that only describes a cited work is left out if nothing cites it.
CREATE TABLE work AS
SELECT work, key FROM cited_only
UNION ALL
SELECT paper, key FROM paper WHERE loaded OR paper IN (SELECT work FROM respelt);

CREATE VIEW works_cites_works AS
SELECT paper.key AS tail, work.key AS head FROM cites JOIN paper USING (paper) JOIN work USING (work);
