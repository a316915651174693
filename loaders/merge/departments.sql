-- What staff lists add to the graph, and how each of their people was matched.

-- A paper or grant is from the units in which one of its people held a post that year.
CREATE VIEW credited AS
SELECT owner, whole AS institution
FROM contribution JOIN member_author USING (author) JOIN post USING (member) JOIN employer USING (institution)
WHERE (first_year IS NULL OR year >= first_year) AND (last_year IS NULL OR year <= last_year)
  AND (whole = post.institution OR whole IN (FROM unit));

CREATE VIEW owners_from AS
SELECT owner, owner.key AS tail, institution.key AS head, addresses FROM (
    SELECT owner, institution, set_of(address) AS addresses
    FROM (SELECT owner, institution, address FROM affiliated UNION ALL SELECT *, NULL FROM credited) GROUP BY ALL
) JOIN owner USING (owner) JOIN institution USING (institution);
CREATE VIEW works_from_institutions AS FROM owners_from WHERE owner >= 0;
CREATE VIEW grants_from_institutions AS FROM owners_from WHERE owner < 0;

-- A post without a first or a last year leaves that end open.
CREATE VIEW authors_affiliated_with_institutions AS
SELECT tail, head,
       CASE WHEN NOT bool_or(is_post AND first_year IS NULL) THEN min(first_year) END AS first_year,
       CASE WHEN NOT bool_or(is_post AND last_year IS NULL) THEN max(last_year) END AS last_year
FROM (
    SELECT tail, unnest(institutions) AS head, year AS first_year, year AS last_year, false AS is_post FROM contributions
    UNION ALL
    SELECT author.key, institution.key, first_year, last_year, true
    FROM post JOIN member_author USING (member) JOIN author USING (author) JOIN institution USING (institution))
GROUP BY tail, head;

CREATE TABLE member_text AS
SELECT member, min(id) AS anchor, min(concat_ws(', ', family, given)) AS name,
       array_to_string(set_of(institution.name), '; ') AS units
FROM member_row JOIN member_item USING (item) LEFT JOIN post USING (member) LEFT JOIN institution USING (institution)
GROUP BY member;

CREATE TABLE staff_doubt AS
WITH with_orcid AS (
    SELECT author FROM author WHERE key ^@ 'orcid:'
), unsettled AS (
    SELECT member, signer, other.cluster AS author, is_there, is_elsewhere, in_full
    FROM author_clusters other JOIN candidate ON other.item = signer JOIN member_author USING (member)
    -- Mere initials are worth a look only at the member's institution, or for want of anyone else.
    WHERE other.cluster <> member_author.author
      AND (is_there OR in_full OR (NOT common AND NOT is_elsewhere
                                   AND member_author.author NOT IN (SELECT author FROM contribution)))
      AND (is_there OR other.cluster NOT IN (FROM with_orcid) OR member_author.author NOT IN (FROM with_orcid))
), career AS (
    SELECT author, count(*) AS papers, concat_ws('-', min(year), max(year)) AS years, min(institutions[1]) AS key
    FROM contribution SEMI JOIN unsettled USING (author) GROUP BY author
)
SELECT member, m.anchor AS a, 'name:' || id || '#' || position AS b,
       concat_ws(' | ', m.name, m.units) AS a_text,
       concat_ws(' | ', author.name, 'papers: ' || papers || ', ' || years, institution.name) AS b_text,
       CASE WHEN is_there THEN 'staff: the name fits, but not beyond doubt'
            WHEN is_elsewhere THEN 'staff: the name fits an author at another institution'
            ELSE 'staff: the name fits, and nothing else is known' END AS reason
FROM authorship JOIN unsettled ON authorship.item = signer JOIN member_text m USING (member)
JOIN author USING (author) JOIN career USING (author) LEFT JOIN institution ON institution.key = career.key
QUALIFY row_number() OVER (PARTITION BY member ORDER BY is_there DESC, in_full DESC, papers DESC, b) <= 5;

INSERT INTO doubts SELECT 'author', a, b, a_text, b_text, reason FROM staff_doubt;

CREATE TABLE staff AS
WITH output AS (SELECT author, count(*) AS records FROM contribution SEMI JOIN member_author USING (author) GROUP BY author),
joined AS (
    SELECT member, min(how) AS how
    FROM author_clusters
    JOIN (SELECT *, 'identifier' AS how FROM identified UNION ALL SELECT *, 'name' FROM named) ON item = signer
    JOIN member_author USING (member) WHERE cluster = author GROUP BY member
), open AS (
    SELECT member FROM staff_doubt d WHERE NOT EXISTS (FROM decisions s WHERE list_sort([s.a, s.b]) = list_sort([d.a, d.b]))
)
SELECT m.name, units,
       CASE WHEN records > 0 THEN coalesce(how, 'decision') WHEN member IN (FROM open) THEN 'doubtful' ELSE 'none' END AS match,
       coalesce(records, 0) AS records, key
FROM member_text m JOIN member_author USING (member) JOIN author USING (author)
LEFT JOIN output USING (author) LEFT JOIN joined USING (member);
