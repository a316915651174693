-- The references, and the venues that their sources name.

CREATE MACRO is_nameless(r) AS len(r.ids) = 0 AND r.author IS NULL AND r.title IS NULL AND r.page IS NULL
    AND (r.source IS NULL AND r.text IS NULL
         OR r.source IS NULL AND contains(r.text, '[No title captured]')
         OR regexp_matches(r.source, '(?i)^(\[?no title|thesis|communication|unpub|in press)'));

-- A reference that names nothing, like "[Anonymous], THESIS", is not the same work in two papers.
CREATE VIEW printed_reference AS
SELECT rec, hash(rec, place) AS spot, r, CASE WHEN is_nameless(r) THEN id END AS only_in
FROM (
    SELECT rec, id, unnest("references") AS r, generate_subscripts("references", 1) AS place
    FROM distinct_papers WHERE NOT cited_only);

-- Only numbers are kept of each citation. The text is read again for one use of each reference.
CREATE TABLE cited AS SELECT rec, spot, hash(r, only_in) AS ref FROM printed_reference;

-- The distinct references, numbered after the papers' items.
CREATE TABLE reference_use AS
SELECT *, row_number() OVER (ORDER BY ref) + (SELECT coalesce(max(item), -1) FROM record_order) AS item
FROM (SELECT ref, count(*) AS uses, min(spot) AS spot FROM cited GROUP BY ref);

CREATE TABLE reference_text AS
SELECT item, uses, unnest(r), only_in FROM printed_reference JOIN reference_use USING (spot);

CREATE TABLE source_text AS
SELECT *, journal_words(source) AS words FROM (
    SELECT source, sum(uses)::BIGINT AS uses, sum(uses * (volume IS NOT NULL)::INT)::BIGINT AS with_volume
    FROM reference_text WHERE source IS NOT NULL GROUP BY source);

-- Books have no volumes. Web of Science cuts a source that it does not know at 20 characters.
CREATE TABLE cited_source AS
SELECT words, sum(with_volume) / sum(uses) >= 0.4 OR words ^@ 'j ' OR words ^@ 'journal ' AS serial,
       bool_or(length(source) IN (19, 20) AND source = upper(source)) AS cut
FROM source_text WHERE words IS NOT NULL GROUP BY words;

CREATE TABLE known_title AS
SELECT words, cluster AS venue, bool_or(list IS NULL) AS loaded
FROM venue_spelling JOIN venue_clusters USING (item) GROUP BY ALL;

CREATE MACRO initials(words) AS regexp_replace(words, '(\S)\S*\s?', '\1', 'g');

-- Each serial source with the titles whose words start with its words. `whole` is false where the
-- title goes on after the point at which the source was cut.
CREATE MACRO expansions(sources, titles) AS TABLE
WITH short AS (
    SELECT words, cut, initials(words) AS initials, replace(words, ' ', '% ') || '%' AS pattern,
           left(string_split(words, ' ')[-1], 3) AS tail
    FROM query_table(sources) WHERE serial AND (contains(words, ' ') OR cut)
), long AS (
    SELECT title, array_to_string(parts[:size], ' ') AS start, size = len(parts) AS whole,
           left(parts[size], unnest(generate_series(1, least(3, length(parts[size]))))) AS tail
    FROM (
        SELECT title, parts, unnest(generate_series(1, least(len(parts), 12))) AS size
        FROM (SELECT DISTINCT words AS title, string_split(words, ' ') AS parts FROM query_table(titles)))
)
SELECT words, title, whole
FROM short JOIN long ON short.initials = initials(start) AND short.tail = long.tail
WHERE (whole OR cut) AND start LIKE pattern;

-- A source joins a known title only if its best kind of match is unique.
CREATE TABLE source_venue AS
WITH candidate AS (
    SELECT s.words, venue, CASE WHEN loaded THEN 0 ELSE 1 END AS rank
    FROM cited_source s JOIN known_title t ON replace(s.words, ' ', '') = replace(t.words, ' ', '')
    WHERE loaded OR serial
    UNION ALL
    SELECT e.words, venue, CASE WHEN whole THEN 2 ELSE 3 END
    FROM expansions('cited_source', 'known_title') e JOIN known_title t ON t.words = e.title
)
SELECT words, min(venue) AS venue
FROM (SELECT * FROM candidate QUALIFY rank = min(rank) OVER (PARTITION BY words))
GROUP BY words HAVING min(venue) = max(venue);
