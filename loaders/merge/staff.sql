-- Which authors the people of staff lists and VIVO are. A name must fit one author, and that
-- author one member of staff. One who fits nobody becomes an author without papers.

CREATE TABLE member_row AS
SELECT rec, id, dense_rank() OVER (ORDER BY id) - 1 AS item, person.family, person.given, person.ids, posts,
       hash(person.family, person.given) AS spelling
FROM input_members;

CREATE TABLE member_name AS FROM name_parts('member_row');

-- The authors who share a family name and first initial with a member.
CREATE TABLE known_as AS
SELECT DISTINCT cluster AS signer, item, owner, short, written, middle
FROM author_clusters
JOIN (FROM signature JOIN (FROM person_name SEMI JOIN member_name USING (short)) USING (spelling)) USING (item);

CREATE TABLE signer_id AS
FROM author_clusters
JOIN (FROM author_id WHERE anchor IN (SELECT unnest(list_append(ids, id)) FROM member_row)) USING (item);

-- An identifier on several people's rows, like an office's e-mail address or an ORCID that was
-- copied down a column, counts only where a paper bears it out.
CREATE TABLE member_anchors AS
WITH held AS (
    SELECT item, anchor, short, count(DISTINCT family_key) OVER (PARTITION BY anchor) > 1 AS contested
    FROM (SELECT item, spelling, unnest(ids) AS anchor FROM member_row) JOIN member_name USING (spelling)
)
SELECT item, id AS anchor FROM member_row
UNION SELECT item, anchor FROM held WHERE NOT contested
UNION SELECT held.item, anchor FROM held JOIN signer_id USING (anchor)
      JOIN known_as k ON k.item = signer_id.item AND k.short = held.short;

CREATE VIEW member_ties AS SELECT item, hash(anchor) AS token, 2 AS rank FROM member_anchors;

CREATE VIEW member_marks AS
SELECT item, hash('orcid') AS namespace, hash(anchor) AS value, 2 AS rank FROM member_anchors WHERE anchor ^@ 'orcid:'
UNION ALL
SELECT item, hash('first'), hash(written), 2 FROM member_row JOIN member_name USING (spelling)
-- Rows that share no more than an e-mail address must agree on the first name too.
WHERE written IS NOT NULL AND list_bool_and(list_transform(ids, lambda i: i ^@ 'email:'));

CALL cluster('member', 'author');

-- Members are numbered after the places on papers.
CREATE TABLE member_item AS
SELECT item, cluster + (SELECT count(*) FROM authorship) AS member FROM member_clusters;

CREATE TABLE member_id AS SELECT DISTINCT member, anchor FROM member_anchors JOIN member_item USING (item);

CREATE TABLE post AS
SELECT DISTINCT member, institution, p.first_year, p.last_year
FROM (SELECT item, unnest(posts) AS p FROM member_row) JOIN member_item USING (item)
JOIN organisation_institution ON id = p.organisation;

-- From a post's unit up to the institution that it belongs to.
CREATE TABLE employer AS
WITH RECURSIVE above(institution, whole) AS (
    SELECT DISTINCT institution, institution FROM post
    UNION SELECT above.institution, part_of.whole FROM above JOIN part_of ON part = above.whole
          WHERE above.whole IN (FROM unit)
)
FROM above;

CREATE TABLE workplace AS
WITH RECURSIVE below(whole, institution) AS (
    SELECT DISTINCT whole, whole FROM employer WHERE whole NOT IN (FROM unit)
    UNION SELECT below.whole, part FROM below JOIN part_of ON part_of.whole = below.institution
)
FROM below;

CREATE TABLE member_of AS
SELECT DISTINCT member, whole FROM post JOIN employer USING (institution) WHERE whole NOT IN (FROM unit);

-- Older records give a paper's addresses without saying whose each is.
CREATE TABLE signed_at AS
WITH placed AS (FROM author_at JOIN known_as USING (item))
SELECT signer, institution FROM placed
UNION SELECT signer, institution FROM affiliated JOIN (FROM known_as ANTI JOIN placed USING (item)) USING (owner);

CREATE TABLE identified AS
SELECT DISTINCT member, cluster AS signer FROM member_id JOIN signer_id USING (anchor);

CREATE TABLE candidate AS
WITH listed AS (
    SELECT DISTINCT member, short, written, middle
    FROM member_row JOIN member_item USING (item) JOIN member_name USING (spelling)
), alike AS (
    SELECT member, signer, coalesce(bool_or(m.written = k.written), false) AS in_full,
           bool_or(short IN (FROM common_name)) AS common
    FROM listed m JOIN (SELECT DISTINCT signer, short, written, middle FROM known_as) k USING (short)
    GROUP BY member, signer
    HAVING bool_or(m.written ^@ k.written OR k.written ^@ m.written) IS NOT false
       AND bool_or(m.middle = k.middle) IS NOT false
), there AS (
    SELECT DISTINCT member, signer
    FROM alike JOIN member_of USING (member) JOIN signed_at USING (signer) JOIN workplace USING (whole, institution)
)
SELECT alike.*, there.member IS NOT NULL AS is_there,
       member IN (SELECT member FROM member_of) AND signer IN (SELECT signer FROM signed_at) AND NOT is_there AS is_elsewhere
FROM alike LEFT JOIN there USING (member, signer)
-- An author whom an identifier shows to be a colleague is nobody else.
WHERE signer NOT IN (SELECT signer FROM identified) OR (member, signer) IN (SELECT (member, signer) FROM identified);

CREATE TABLE named AS
WITH graded AS (
    SELECT *, CASE WHEN is_there AND in_full THEN 1 WHEN is_there THEN 2 WHEN in_full THEN 3 ELSE 4 END AS grade
    FROM candidate
)
SELECT member, signer FROM graded
QUALIFY count(*) OVER (PARTITION BY member ORDER BY grade) = 1 AND count(*) OVER (PARTITION BY signer ORDER BY grade) = 1
    AND (grade = 1 OR (grade <= 3 AND NOT common AND NOT is_elsewhere));

CREATE TABLE concerned AS
SELECT item, cluster AS signer FROM author_clusters WHERE cluster IN (
    SELECT signer FROM identified UNION SELECT signer FROM candidate
    UNION SELECT cluster FROM author_clusters WHERE item IN (
        SELECT item FROM author_anchors
        WHERE anchor IN (SELECT unnest([a, b]) FROM decisions WHERE EXISTS (FROM member_row))));

CREATE TABLE person_anchors AS
SELECT member AS item, anchor FROM member_id
UNION SELECT signer, anchor FROM author_anchors JOIN concerned USING (item);

CREATE VIEW person_ties AS
SELECT unnest([member, signer]) AS item, hash(member, signer) AS token,
       CASE WHEN anchor ^@ 'orcid:' THEN 1 ELSE 2 END AS rank
FROM member_id JOIN signer_id USING (anchor) JOIN concerned USING (item)
UNION ALL SELECT unnest([member, signer]), hash(member, signer), 3 FROM named;

CREATE VIEW person_marks AS
SELECT signer AS item, namespace, value, rank FROM author_marks JOIN concerned USING (item)
UNION ALL
SELECT member, hash('orcid'), hash(anchor), 2 FROM member_id WHERE anchor ^@ 'orcid:';

CALL cluster('person', 'author');

UPDATE author_clusters SET cluster = p.cluster FROM person_clusters p
WHERE p.item = author_clusters.cluster AND p.cluster <> p.item;

CREATE TABLE member_author AS
SELECT DISTINCT member, cluster AS author FROM member_item JOIN person_clusters p ON p.item = member;

CREATE VIEW everyone_anchors AS FROM author_anchors UNION ALL FROM member_id;
CREATE VIEW everyone_clusters AS FROM author_clusters UNION ALL FROM member_author;
