-- People. Identifiers decide first. Without them, a name needs evidence beside it.

CREATE TABLE signed AS
SELECT owner, precedence, id, year, position, listed, p.family, p.given, p.ids, p.affiliations,
       hash(p.family, p.given) AS spelling
FROM (
    SELECT owner, precedence, id, year, len(people) AS listed, unnest(people) AS p,
           generate_subscripts(people, 1) AS position
    FROM owner_record);

CREATE MACRO name_parts(people) AS TABLE
SELECT spelling, concat_ws(', ', family, given) AS name, family_key, length(given) AS fullness,
       hash(family_key, coalesce(parts[1][1], '')) AS short, parts[2][1] AS middle,
       CASE WHEN length(parts[1]) > 1 THEN parts[1] END AS written
FROM (
    -- "Xiao-Ming" is one name, but "J.-P." is two initials.
    SELECT *, coalesce(squash(family), family) AS family_key,
           string_split(fold(regexp_replace(given, '(\pL\pL)-(\pL\pL)', '\1\2', 'g')), ' ') AS parts
    FROM (SELECT DISTINCT spelling, family, given FROM query_table(people)));

CREATE TABLE written_name AS FROM name_parts('signed');

-- Chris is Christopher if that is the one name it is short for. Beside Christine too, it says no
-- more than an initial.
CREATE TABLE person_name AS
WITH first AS (
    SELECT DISTINCT short, written FROM written_name WHERE written IS NOT NULL
), longer AS (
    SELECT a.short, a.written, list(b.written) AS names, max(b.written) AS longest
    FROM first a JOIN first b ON a.short = b.short AND a.written[:2] = b.written[:2] AND b.written ^@ a.written
    GROUP BY a.short, a.written
)
SELECT written_name.*,
       CASE WHEN list_bool_and(list_transform(names, lambda n: longest ^@ n)) THEN longest
            WHEN length(written) > 5 THEN written END AS first_name
FROM written_name LEFT JOIN longer USING (short, written);

-- A paper's authors are those of its fullest record.
CREATE TABLE fullest AS
SELECT precedence, (sum(listed) OVER (ORDER BY id, precedence ROWS UNBOUNDED PRECEDING) - listed)::BIGINT AS first_item
FROM signed WHERE position = 1 AND precedence IN (
    SELECT arg_min(precedence, abs(precedence) - (listed::BIGINT << 32)) FROM signed WHERE position = 1 GROUP BY owner);

CREATE VIEW main_signed AS
SELECT *, first_item + position - 1 AS item FROM signed JOIN fullest USING (precedence);

CREATE TABLE authorship AS
SELECT item, owner, id, year, position, listed, short, first_name, middle
FROM main_signed JOIN person_name USING (spelling);

-- Its other records add what they know of each: found by name, else by place in an equal list.
CREATE TABLE signature AS
WITH other AS (
    SELECT * FROM signed ANTI JOIN fullest USING (precedence)
    JOIN (SELECT spelling, short FROM person_name) USING (spelling)
), main AS (
    SELECT owner, item, position, listed, short FROM authorship SEMI JOIN other USING (owner)
), by_name AS (
    SELECT o.precedence, o.position, arg_min(item, (abs(o.position - main.position), item)) AS item
    FROM other o JOIN main USING (owner, short) GROUP BY ALL
)
SELECT item, precedence, owner, id, position, spelling, ids, affiliations FROM main_signed
UNION ALL
SELECT coalesce(by_name.item, main.item) AS item, precedence, owner, id, position, spelling, ids, affiliations
FROM other LEFT JOIN by_name USING (precedence, position) LEFT JOIN main USING (owner, position, listed)
WHERE by_name.item IS NOT NULL OR (main.item IS NOT NULL AND NOT EXISTS (
    FROM by_name taken WHERE taken.precedence = other.precedence AND taken.item = main.item));

DROP TABLE signed;

CREATE TABLE author_id AS SELECT DISTINCT item, unnest(ids) AS anchor FROM signature;

CREATE VIEW author_anchors AS
FROM author_id
UNION ALL
SELECT item, 'name:' || id || '#' || position FROM signature;

CREATE TABLE author_at AS
SELECT DISTINCT item, institution
FROM (SELECT item, owner, precedence, unnest(affiliations) AS slot FROM signature)
JOIN affiliated USING (owner, precedence, slot);

-- Only names that occur twice need comparing.
CREATE TABLE repeated_name AS SELECT short FROM authorship GROUP BY short HAVING count(*) > 1;
CREATE VIEW namesake AS SELECT * EXCLUDE (id) FROM authorship SEMI JOIN repeated_name USING (short);

-- Where all who bear a name have OpenAlex ids, no evidence could overrule those, so none is sought.
CREATE TABLE unsettled AS
FROM namesake WHERE short IN (
    SELECT short FROM namesake ANTI JOIN (FROM author_id WHERE anchor ^@ 'openalex:') USING (item));

-- A name is common if the corpus shows it to be several people's (Li X is Xin, Xiang and Xue), or
-- if millions have the family name.
CREATE TABLE common_name AS
SELECT short FROM person_name GROUP BY short
HAVING count(DISTINCT first_name) > 2 OR any_value(family_key) IN (
    'chen', 'gao', 'guo', 'he', 'hu', 'huang', 'li', 'lin', 'liu', 'lu', 'luo', 'ma', 'sun', 'wang', 'wu', 'xu',
    'yang', 'yu', 'zhang', 'zhao', 'zheng', 'zhou', 'zhu', 'choi', 'kim', 'lee', 'park', 'nguyen', 'tran',
    'sato', 'suzuki', 'tanaka', 'khan', 'kumar', 'sharma', 'singh', 'garcia', 'silva', 'johnson', 'smith');

CREATE VIEW author_ties AS
WITH coauthor AS (
    -- Lists of hundreds are alphabetical, and there the neighbour is evidence enough.
    SELECT a.item, a.short, a.first_name, b.short AS other
    FROM (
        SELECT *, unnest(generate_series(greatest(position - reach, 1), least(position + reach, listed))) AS at
        FROM (SELECT *, CASE WHEN listed <= 30 THEN 12 ELSE 1 END AS reach FROM unsettled)
    ) a JOIN namesake b ON b.owner = a.owner AND b.position = a.at AND b.item <> a.item
), evidence AS (
    SELECT item, short, first_name, hash(1, other) AS fact, 3 AS rank, other NOT IN (FROM common_name) AS telling
    FROM coauthor
    UNION ALL
    SELECT item, short, first_name, hash(2, institution), 4, false FROM unsettled JOIN author_at USING (item)
), self_citation AS (
    SELECT citing.item AS a, cited.item AS b, citing.short, citing.first_name = cited.first_name AS in_full
    FROM cites JOIN unsettled citing ON citing.owner = paper AND citing.listed <= 30
    JOIN unsettled cited ON cited.owner = work AND cited.short = citing.short
), subject AS (
    SELECT item, short, first_name, middle, hash(venue) AS fact FROM unsettled JOIN paper_venue ON paper = owner
)
SELECT item, hash(anchor) AS token, CASE WHEN anchor ^@ 'orcid:' THEN 1 ELSE 2 END AS rank FROM author_id
UNION ALL
SELECT item, hash(short, first_name, fact), rank FROM evidence WHERE first_name IS NOT NULL
UNION ALL
SELECT unnest([a, b]), hash(a, b), CASE WHEN in_full THEN 3 ELSE 6 END FROM self_citation
UNION ALL
SELECT item, hash(short, first_name, fact), 5 FROM subject ANTI JOIN common_name USING (short)
WHERE first_name IS NOT NULL
UNION ALL
SELECT item, hash(short, fact), rank + 3 FROM evidence
WHERE telling OR short NOT IN (FROM common_name)
UNION ALL
SELECT item, hash(short, middle, fact), 8 FROM subject ANTI JOIN common_name USING (short)
WHERE middle IS NOT NULL
UNION ALL
-- An uncommon name given in full, down to the middle initial, is evidence in itself.
SELECT item, hash(short, first_name, middle), 9 FROM unsettled ANTI JOIN common_name USING (short)
WHERE first_name || middle IS NOT NULL;

CREATE VIEW author_marks AS
SELECT item, hash('paper', owner) AS namespace, hash(position) AS value, 3 AS rank FROM namesake
UNION ALL
-- One person may have several ResearcherIDs, but hardly two ORCIDs.
SELECT item, hash(namespace(anchor)), hash(anchor), CASE WHEN anchor ^@ 'orcid:' THEN 2 ELSE 3 END
FROM author_id WHERE NOT anchor ^@ 'rid:'
UNION ALL
SELECT item, hash('first'), hash(first_name), 3 FROM namesake WHERE first_name IS NOT NULL
UNION ALL
SELECT item, hash('middle'), hash(middle), 4 FROM namesake WHERE middle IS NOT NULL;

CALL cluster('author');
DROP TABLE unsettled;
