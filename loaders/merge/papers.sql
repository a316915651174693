-- Records of papers become papers, field by field.

-- Overlapping exports repeat records, which must not count twice when spellings are weighed.
CREATE TABLE repeated AS
SELECT rec, min(rec) OVER (PARTITION BY content) AS original FROM (
    SELECT rec, hash(p) AS content FROM (
        SELECT rec, struct_pack(*COLUMNS(* EXCLUDE (rec, place, member))) AS p FROM input_papers
        WHERE id IN (SELECT id FROM input_papers GROUP BY id HAVING count(*) > 1)))
QUALIFY rec <> original;

CREATE VIEW distinct_papers AS FROM input_papers ANTI JOIN repeated USING (rec);

-- Numbered apart from the rest of the record, which would make the sorting slow.
CREATE TABLE record_order AS
SELECT rec, abstract IS NOT NULL AS has_abstract, dense_rank() OVER (ORDER BY id) - 1 AS item,
       row_number() OVER (
           ORDER BY cited_only, source_rank(source), id, times_cited DESC NULLS LAST, rec) AS precedence
FROM distinct_papers;

CREATE TABLE record AS
SELECT rec, item, precedence, source, id, list_prepend(id, ids) AS ids, title, year, type, language, retracted,
       times_cited, venue, volume, page, cited_only, squash(title) AS title_key,
       lead_name(concat_ws(', ', authors[1].family, authors[1].given)) AS lead, surname(lead) AS surname,
       number_key(volume) AS volume_key, number_key(page) AS page_key,
       -- Records that a database numbered are distinct from its other records.
       CASE WHEN namespace(id) IN ('record', 'doi') THEN id ELSE namespace(id) END AS origin
FROM input_papers JOIN record_order USING (rec);

CREATE TABLE paper_anchors AS SELECT DISTINCT item, unnest(ids) AS anchor FROM record;

CREATE MACRO similarity(a, b) AS
    1 - levenshtein(left(a, 300), left(b, 300)) / greatest(length(left(a, 300)), length(left(b, 300)));
CREATE MACRO numerals(title) AS regexp_extract_all(fold(title), '\b(\d+|[ivx]{1,4})\b');

-- Publishers sometimes put one DOI on several items, such as all the abstracts of a meeting.
CREATE TABLE misused_doi AS
SELECT anchor FROM (
    SELECT anchor, min(title_key) AS one, max(title_key) AS other, count(DISTINCT page_key) AS pages,
           count(DISTINCT surname) AS authors
    FROM record JOIN (
        FROM paper_anchors
        WHERE anchor IN (SELECT anchor FROM paper_anchors WHERE anchor ^@ 'doi:' GROUP BY ALL HAVING count(*) > 1)
    ) USING (item)
    GROUP BY anchor, origin HAVING count(DISTINCT item) > 1)
WHERE similarity(one, other) < 0.5 AND (pages > 1 OR authors > 1);

-- Records that no identifier joins are compared only within small blocks.
CREATE TABLE paper_pair AS
WITH block AS (
    SELECT rec, item, origin, unnest([
        CASE WHEN title_key IS NOT NULL THEN hash(title_key) END,
        CASE WHEN surname || title_key IS NOT NULL THEN hash(surname, left(title_key, 12)) END,
        CASE WHEN surname || title_key IS NOT NULL THEN hash(surname, right(title_key, 12), 0) END,
        CASE WHEN surname || volume_key || page_key IS NOT NULL THEN hash(surname, volume_key, page_key) END
    ]) AS token
    FROM record WHERE (SELECT min(origin) < max(origin) FROM record)
), mixed AS (
    SELECT * FROM block WHERE token IN (
        SELECT token FROM block GROUP BY token HAVING min(origin) < max(origin) AND count(*) <= 200)
), pair AS (
    SELECT DISTINCT a.rec AS a_rec, b.rec AS b_rec
    FROM mixed a JOIN mixed b ON a.token = b.token AND a.item < b.item AND a.origin <> b.origin
)
SELECT a.item AS a_item, b.item AS b_item, a_rec, b_rec,
       similarity(a.title_key, b.title_key) AS title_similarity,
       least(length(a.title_key), length(b.title_key)) AS title_length,
       a.title_key ^@ b.title_key OR b.title_key ^@ a.title_key AS title_extends,
       numerals(a.title) = numerals(b.title) AS same_numerals,
       a.surname = b.surname AS same_author, abs(a.year - b.year) AS years_apart,
       a.volume_key = b.volume_key AS same_volume, a.page_key = b.page_key AS same_page,
       list_has_any(a.venue.issns, b.venue.issns)
           OR similarity(words(a.venue.name), words(b.venue.name)) > 0.6 AS same_venue
FROM record a JOIN (FROM record b JOIN pair ON b.rec = b_rec) b ON a.rec = a_rec;

-- A comparison is null where either side is missing, and missing is no contradiction.
CREATE TABLE paper_match AS
SELECT a_item, b_item, CASE
    WHEN same_volume AND same_page AND title_similarity >= 0.9 AND same_numerals THEN 3
    WHEN same_author AND title_similarity >= 0.9 AND same_numerals
         AND same_volume IS NOT false AND same_page IS NOT false
         AND (same_page OR (title_length >= 20 AND (same_volume OR same_venue IS NOT false))) THEN 4
    -- Titles are translated, or lose their subtitles.
    WHEN same_author AND same_volume AND same_page
         AND (same_venue OR title_similarity >= 0.5 OR title_extends) THEN 5
    -- A paper that is online first has provisional pages.
    WHEN same_author AND same_venue AND title_similarity >= 0.95 AND same_numerals AND title_length >= 40
         AND same_volume IS NOT false AND (same_volume IS NULL OR years_apart = 0) THEN 6
    END + CASE WHEN years_apart <= 1 THEN 0 ELSE 4 END AS rank
FROM paper_pair
-- Some publishers date a paper by when they scanned it.
WHERE (years_apart <= 1 OR (same_volume AND same_page)) AND rank IS NOT NULL;

CREATE VIEW paper_ties AS
SELECT item, hash(anchor) AS token, CASE WHEN anchor ^@ 'doi:' THEN 1 ELSE 2 END AS rank
FROM paper_anchors ANTI JOIN misused_doi USING (anchor)
UNION ALL
SELECT item, hash(anchor, title_key), 1
FROM record JOIN (FROM paper_anchors JOIN misused_doi USING (anchor)) USING (item)
UNION ALL
SELECT unnest([a_item, b_item]), hash(a_item, b_item), rank FROM paper_match;

-- Two DOIs are two works, and so are two records of one database unless they share a DOI.
CREATE VIEW paper_marks AS
SELECT item, hash('doi') AS namespace, hash(anchor) AS value, 2 AS rank
FROM paper_anchors WHERE anchor ^@ 'doi:'
UNION ALL
SELECT item, hash(origin), hash(id), 2 FROM record WHERE origin <> id;

CALL cluster('paper');

CREATE TABLE record_paper AS
SELECT rec, cluster AS paper, precedence FROM record JOIN paper_clusters USING (item);

CREATE TABLE paper AS
SELECT * FROM keyed('paper_anchors', 'paper_clusters') JOIN (
    SELECT cluster, NOT bool_and(cited_only) AS loaded,
           arg_min(title, precedence + CASE WHEN title = upper(title) THEN 1 << 30 ELSE 0 END) AS title,
           arg_min(year, precedence) AS year, arg_min(type, precedence) AS type,
           arg_min(language, precedence) AS language, bool_or(retracted) AS retracted,
           arg_min(volume, precedence) AS volume, arg_min(page, precedence) AS page,
           arg_min(times_cited, precedence) AS times_cited
    FROM record JOIN paper_clusters USING (item) GROUP BY cluster
) USING (cluster);
ALTER TABLE paper RENAME cluster TO paper;

CREATE TABLE abstract_record AS
SELECT paper, arg_min(rec, precedence) AS rec
FROM record_paper SEMI JOIN (FROM record_order WHERE has_abstract) USING (rec) GROUP BY paper;

CREATE VIEW paper_abstract AS SELECT paper, abstract FROM input_papers JOIN abstract_record USING (rec);

CREATE TABLE paper_counts AS
SELECT paper, list_sort(list(source || ':' || times_cited)) AS times_cited_by_source
FROM (
    SELECT paper, source, max(times_cited) AS times_cited FROM record JOIN record_paper USING (rec)
    WHERE times_cited IS NOT NULL GROUP BY ALL)
GROUP BY paper;

CREATE MACRO describe_record(r) AS
    concat_ws(' | ', r.title, r.year, r.venue.name, 'vol. ' || r.volume, 'p. ' || r.page);

INSERT INTO doubts
WITH doubted AS (
    FROM record JOIN (FROM record_paper WHERE rec IN (SELECT unnest([a_rec, b_rec]) FROM paper_pair)) USING (rec)
)
SELECT 'paper', min(a.id), min(b.id), min(describe_record(a)), min(describe_record(b)),
       'similar titles'
FROM paper_pair JOIN doubted a ON a.rec = a_rec JOIN doubted b ON b.rec = b_rec
WHERE a.paper <> b.paper AND same_numerals AND title_length >= 20
  AND (title_similarity >= 0.85 OR title_extends) AND same_author IS NOT false
  AND coalesce(years_apart, 0) <= 2
GROUP BY least(a.paper, b.paper), greatest(a.paper, b.paper), a.id, b.id
QUALIFY row_number() OVER (PARTITION BY least(a.paper, b.paper), greatest(a.paper, b.paper) ORDER BY a.id, b.id) = 1;
