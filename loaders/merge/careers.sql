-- Authors as nodes, and what each contributed to.

CREATE TABLE author AS
SELECT cluster AS author, key, anchors, public_ids(key, anchors) AS ids, name, aliases
FROM keyed('everyone_anchors', 'everyone_clusters') JOIN (
    SELECT cluster, set_of(name) AS aliases,
           first(name ORDER BY written IS NULL, one_case(name), uses DESC, fullness DESC, name) AS name
    FROM (
        SELECT cluster, spelling, count(*) AS uses FROM signature JOIN author_clusters USING (item) GROUP BY ALL
        UNION ALL
        SELECT author, spelling, 0 FROM member_row JOIN member_item USING (item) JOIN member_author USING (member)
    ) JOIN (FROM written_name UNION FROM member_name) USING (spelling)
    GROUP BY cluster
) USING (cluster);

CREATE VIEW authors AS FROM author;

CREATE TABLE contribution AS
SELECT cluster AS author, owner, min(position) AS position, min(year) AS year, set_of(institution.key) AS institutions
FROM authorship JOIN author_clusters USING (item)
LEFT JOIN author_at USING (item) LEFT JOIN institution USING (institution)
GROUP BY cluster, owner;

CREATE VIEW contributions AS
SELECT owner, author.key AS tail, owner.key AS head, position, year, institutions
FROM contribution JOIN author USING (author) JOIN owner USING (owner);
CREATE VIEW authors_wrote_works AS FROM contributions WHERE owner >= 0;
CREATE VIEW authors_investigates_grants AS FROM contributions WHERE owner < 0;

-- Namesakes are worth a user's look when they have several papers between them and no identifier parts them.
INSERT INTO doubts
WITH career AS (
    SELECT cluster AS author, min(item) AS item, count(*) AS papers, min(year) AS first_year, max(year) AS last_year,
           min(short) AS short, min(first_name) AS first_name
    FROM namesake JOIN author_clusters USING (item) GROUP BY cluster
), described AS (
    SELECT short, career.first_name, papers, 'name:' || id || '#' || position AS anchor, key ^@ 'orcid:' AS has_orcid,
           format('{} | papers: {}, {}-{}', name, papers, first_year, last_year) AS text
    FROM authorship JOIN (SELECT * EXCLUDE (short) FROM career) career USING (item) JOIN author USING (author)
), main AS (
    SELECT * FROM described
    QUALIFY row_number() OVER (PARTITION BY short, first_name ORDER BY papers DESC, anchor) = 1
)
SELECT 'author', main.anchor, other.anchor, main.text, other.text, 'same full name, nothing else in common'
FROM main JOIN described other USING (short, first_name) ANTI JOIN common_name USING (short)
WHERE main.anchor <> other.anchor AND main.papers + other.papers >= 5 AND NOT (main.has_orcid AND other.has_orcid);
