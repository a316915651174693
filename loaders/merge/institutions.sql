-- Institutions, from identifiers, databases' unified names and printed addresses.

CREATE TABLE affiliation AS
SELECT owner, precedence, slot, a.address, a.name, a.country, a.ids, a.address IS NULL AS unified,
       hash(a.name, a.country, a.ids, a.address IS NULL) AS mention
FROM (
    SELECT owner, precedence, unnest(affiliations) AS a, generate_subscripts(affiliations, 1) - 1 AS slot
    FROM owner_record);

-- `standing` says whose spelling names the institution: 0 for its own, 1 for a paper's.
CREATE TABLE institution_mention AS
SELECT *, row_number() OVER (ORDER BY name, country, ids, unified, mention) - 1 AS item
FROM (
    SELECT *, 1 AS standing,
           CASE WHEN len(list_filter(ids, lambda i: i ^@ 'unit:')) = 0
                THEN organisation_words(name) END AS words
    FROM (SELECT mention, name, country, ids, unified, count(*) AS uses FROM affiliation GROUP BY ALL)
    UNION ALL BY NAME
    SELECT * EXCLUDE (id), false AS unified FROM organisation_mention)
WHERE words IS NOT NULL OR len(ids) > 0;

CREATE TABLE institution_anchors AS
SELECT item, unnest(ids) AS anchor FROM institution_mention
UNION SELECT item, concat_ws('|', 'name:' || words, country) FROM institution_mention WHERE words IS NOT NULL;

-- Web of Science lists a paper's unified names apart from its addresses. An address belongs to the
-- unified name that it nearly always comes with and that either reads like it or seldom comes alone.
CREATE TABLE unified_name AS
WITH seen AS (
    SELECT DISTINCT owner, m.unified, m.first AS item
    FROM affiliation JOIN (
        SELECT *, min(item) OVER (PARTITION BY unified, words, country) AS first FROM institution_mention
    ) m USING (mention)
    WHERE EXISTS (FROM affiliation WHERE NOT unified)
), usable AS (
    FROM seen WHERE owner IN (SELECT owner FROM seen GROUP BY owner HAVING count(*) <= 60 AND bool_or(unified))
), counted AS (
    SELECT item, papers, list_distinct(list_transform(string_split(words, ' '), lambda w: w[:4])) AS starts
    FROM (SELECT item, count(*) AS papers FROM usable GROUP BY item) JOIN institution_mention USING (item)
), together AS (
    SELECT printed, unified, shared, p.papers AS printed_papers, shared / (p.papers + u.papers - shared) AS overlap,
           p.starts AS ours, u.starts AS theirs
    FROM (
        SELECT p.item AS printed, u.item AS unified, count(*) AS shared
        FROM usable p JOIN usable u ON p.owner = u.owner AND u.unified AND NOT p.unified GROUP BY p.item, u.item
    ) JOIN counted p ON p.item = printed JOIN counted u ON u.item = unified
), scored AS (
    SELECT *, len(list_intersect(ours, theirs)) / len(list_distinct(ours || theirs)) AS likeness
    FROM together WHERE shared >= 0.8 * printed_papers
)
SELECT printed, first(unified ORDER BY likeness + overlap DESC, unified) AS unified
FROM scored WHERE likeness >= 0.6 OR (shared >= 3 AND overlap >= 0.6) GROUP BY printed;

CREATE VIEW institution_ties AS
SELECT item, hash(anchor) AS token, CASE WHEN anchor ^@ 'name:' THEN 2 ELSE 1 END AS rank FROM institution_anchors
UNION ALL SELECT unnest([printed, unified]), hash(printed), 3 FROM unified_name
UNION ALL SELECT item, token, 2 FROM same_unit JOIN organisation_mention USING (id) JOIN institution_mention USING (mention)
-- A name without a country joins its namesakes only if they are all in one.
UNION ALL SELECT item, hash(words), 4 FROM institution_mention WHERE words IS NOT NULL
          QUALIFY count(DISTINCT country) OVER (PARTITION BY words) <= 1;

CREATE VIEW institution_marks AS
SELECT item, hash(namespace(anchor)) AS namespace, hash(anchor) AS value, 2 AS rank
FROM institution_anchors WHERE anchor ^@ 'ror:' OR anchor ^@ 'openalex:' OR anchor ^@ 'grid:'
UNION ALL
SELECT item, hash('country'), hash(country), 4 FROM institution_mention WHERE country IS NOT NULL;

CALL cluster('institution');

CREATE TABLE organisation_institution AS
SELECT DISTINCT id, cluster AS institution
FROM organisation_mention JOIN institution_mention USING (mention) JOIN institution_clusters USING (item);

CREATE TABLE unit AS
SELECT DISTINCT institution FROM organisation JOIN organisation_institution USING (id) WHERE unit_of IS NOT NULL;

CREATE VIEW short_name AS
SELECT institution, unnest(acronyms) AS name FROM organisation JOIN organisation_institution USING (id)
UNION
SELECT institution, regexp_replace(name, '^(?i:department|dept\.?) ', unnest(['Department ', 'Dept ', 'Dept. ']))
FROM organisation JOIN organisation_institution USING (id) WHERE unit_of IS NOT NULL;

CREATE TABLE institution AS
SELECT cluster AS institution, key, anchors, public_ids(key, anchors) AS ids, name, country,
       sorted_set(list_concat(aliases, short_names)) AS aliases
FROM keyed('institution_anchors', 'institution_clusters') JOIN (
    SELECT cluster, list(name) FILTER (standing < 3) AS aliases,
           first(name ORDER BY standing, len(ids) > 0 DESC, unified DESC, one_case(name), uses DESC, name) AS name,
           first(country ORDER BY country IS NULL, standing, uses DESC, country) AS country
    FROM institution_mention JOIN institution_clusters USING (item) GROUP BY cluster
) USING (cluster)
LEFT JOIN (SELECT institution AS cluster, list(name) AS short_names FROM short_name GROUP BY ALL) USING (cluster);

CREATE VIEW institutions AS FROM institution;

CREATE TABLE affiliated AS
SELECT owner, precedence, slot, address, cluster AS institution
FROM affiliation JOIN institution_mention USING (mention) JOIN institution_clusters USING (item);

DROP TABLE affiliation;

CREATE TABLE part_of AS
WITH anchored AS (
    SELECT institution, unnest(anchors) AS anchor FROM institution
    UNION SELECT institution, id FROM organisation_institution
), stated AS (
    SELECT a, b FROM decisions WHERE verdict = 'parent'
    UNION ALL SELECT id, unnest(parents) FROM organisation
    UNION ALL SELECT unnest(parts), id FROM organisation
)
SELECT DISTINCT x.institution AS part, y.institution AS whole
FROM stated JOIN anchored x ON x.anchor = a JOIN anchored y ON y.anchor = b WHERE part <> whole;

CREATE VIEW institutions_part_of_institutions AS
SELECT x.key AS tail, y.key AS head
FROM part_of JOIN institution x ON x.institution = part JOIN institution y ON y.institution = whole;

-- An acronym stands for many organisations, most of them not loaded, so it joins none by itself.
INSERT INTO doubts
SELECT DISTINCT 'institution', short.key, long.key, short.name, long.name, 'one name is the acronym of the other'
FROM (SELECT id, fold(unnest(acronyms)) AS acronym FROM organisation) JOIN organisation_institution USING (id)
JOIN institution long USING (institution) JOIN institution short ON fold(short.name) = acronym
WHERE short.key ^@ 'name:' AND short.key <> long.key AND (short.country = long.country) IS NOT false;

-- "MIT", "Caltech" and "Univ Michigan" may be short for a longer name that no record joins them to.
INSERT INTO doubts
WITH well_used AS (
    SELECT key, name, country, organisation_words(name) AS words, string_split(words, ' ') AS parts, owners
    FROM institution JOIN (
        SELECT institution, count(DISTINCT owner) AS owners FROM affiliated GROUP BY institution
    ) USING (institution)
    WHERE owners >= 10 ORDER BY owners DESC, key LIMIT 1000
), alike AS (
    SELECT a.key AS short, b.key AS long, a.name || ' | ' || a.owners || ' records' AS short_text,
           b.name || ' | ' || b.owners || ' records' AS long_text
    FROM well_used a JOIN well_used b
      ON a.words[1] = b.words[1] AND len(a.parts) < len(b.parts) AND (a.country = b.country) IS NOT false
    WHERE a.words IN (initials(b.words), b.parts[1][:3] || b.parts[-1][:4]) OR b.words ^@ (a.words || ' ')
)
SELECT 'institution', short, long, short_text, long_text, 'one name may be short for the other'
FROM alike QUALIFY count(*) OVER (PARTITION BY short) <= 3;
