-- Fields and concepts, and what is filed under them.

-- A concept of a thesaurus is its URI, whichever file names it.
CREATE MACRO term_key(t) AS
    CASE WHEN t.kind = 'concept' AND contains(t.code, '://') AND NOT t.scheme LIKE '%keywords%' THEN t.code
         ELSE t.scheme || ':' || t.code END;

CREATE VIEW printed_tag AS
SELECT *, hash(source, tag.kind, tag.scheme, tag.code, tag.name) AS spelling FROM (
    SELECT owner, source, unnest(tags) AS tag FROM owner_record
    UNION ALL
    SELECT -1 - cluster, namespace("grant"), tag
    FROM input_grant_tags JOIN grant_anchors ON anchor = "grant" JOIN grant_clusters USING (item));

CREATE TABLE tagged AS SELECT owner, spelling, tag.score FROM printed_tag;

-- OpenAlex's spreadsheets may name a topic without its id.
CREATE TABLE tag_spelling AS
SELECT *, term_key({kind: kind, scheme: scheme, code: code}) AS head FROM (
    SELECT used.* REPLACE (coalesce(coded.code, used.code) AS code)
    FROM (
        SELECT spelling, source, tag.kind, tag.scheme, tag.code, tag.name, count(*) AS uses FROM printed_tag GROUP BY ALL
    ) used LEFT JOIN (
        SELECT scheme, lower(name) AS name, min(code) AS code FROM input_terms
        WHERE scheme IN ('openalex', 'openalex-topics') AND code <> lower(name)
        GROUP BY ALL HAVING min(code) = max(code)
    ) coded ON used.scheme = coded.scheme AND used.code = coded.name);

CREATE VIEW owner_tag AS FROM tagged JOIN tag_spelling USING (spelling);

CREATE TABLE listed AS
SELECT m.venue AS item, l.source, unnest(tags) AS tag
FROM input_listings l LEFT JOIN mention_venue m ON m.mention = hash(l.source, l.venue);

CREATE TABLE term_link AS
SELECT DISTINCT * FROM (
    SELECT t.kind, term_key(t) AS tail, 'broader' AS type, unnest(broader) AS tag FROM input_terms t
    UNION ALL SELECT t.kind, term_key(t), 'related', unnest(related) FROM input_terms t
    UNION ALL SELECT t.kind, term_key(t), 'maps_to', unnest(maps_to) FROM input_terms t)
WHERE tail <> term_key(tag) OR kind <> tag.kind;

-- A scheme's own name for a term goes before the spelling that most papers use.
CREATE TABLE term AS
WITH mention AS (
    SELECT kind, scheme, code, name, implied::INT AS rank, count(*) AS uses FROM input_terms GROUP BY ALL
    UNION ALL
    SELECT kind, scheme, code, name, 2, sum(uses) FROM (
        SELECT kind, scheme, code, name, uses FROM tag_spelling
        UNION ALL
        SELECT tag.kind, tag.scheme, tag.code, tag.name, 1 FROM (SELECT tag FROM listed UNION ALL SELECT tag FROM term_link))
    GROUP BY ALL
), named AS (
    SELECT kind, term_key(mention) AS key, min(code) AS code, first(scheme ORDER BY rank, scheme) AS scheme,
           first(name ORDER BY name IS NULL, rank, uses DESC, name) AS name
    FROM mention GROUP BY kind, key
), described AS (
    SELECT kind, term_key(t) AS key, sorted_set(flatten(list(labels))) AS aliases, flatten(list(ids)) AS ids,
           sorted_set(flatten(list(mappings))) AS mappings, bool_or(deprecated) AS deprecated
    FROM input_terms t GROUP BY kind, key
)
SELECT kind, key, [key] AS anchors, sorted_set(list_prepend(key, coalesce(ids, []))) AS ids,
       coalesce(name, code) AS name, scheme, code, aliases, mappings, deprecated
FROM named LEFT JOIN described USING (kind, key);

CREATE VIEW fields AS FROM term WHERE kind = 'field';
CREATE VIEW concepts AS FROM term WHERE kind = 'concept';

CREATE MACRO term_links(tail_kind, link_type, head_kind) AS TABLE
SELECT tail, term_key(tag) AS head, bool_and(tag.score IS NULL) AS partial, min(tag.scheme) AS source
FROM term_link WHERE kind = tail_kind AND type = link_type AND tag.kind = head_kind GROUP BY tail, head;
CREATE VIEW fields_broader_fields AS FROM term_links('field', 'broader', 'field');
CREATE VIEW fields_maps_to_fields AS FROM term_links('field', 'maps_to', 'field');
CREATE VIEW concepts_broader_concepts AS FROM term_links('concept', 'broader', 'concept');
CREATE VIEW concepts_related_concepts AS FROM term_links('concept', 'related', 'concept');
CREATE VIEW concepts_in_field_fields AS FROM term_links('concept', 'broader', 'field');

CREATE TABLE own_field AS
SELECT owner, head, min(scheme) AS scheme, min(source) AS source
FROM owner_tag WHERE kind = 'field' GROUP BY owner, head;

-- Web of Science gives its categories to journals, and prints them on each paper.
CREATE TABLE venue_field AS
SELECT venue, head, min(scheme) AS scheme, min(source) AS source FROM (
    SELECT cluster AS venue, term_key(tag) AS head, tag.scheme, source
    FROM listed JOIN used_serial USING (item) WHERE tag.kind = 'field'
    UNION ALL
    SELECT venue, head, scheme, 'wos' FROM own_field JOIN work_venue ON work = owner WHERE scheme = 'wos')
GROUP BY venue, head;

CREATE VIEW venues_in_field_fields AS SELECT key AS tail, head, source FROM venue_field JOIN venue USING (venue);

-- A paper inherits its journal's fields in each scheme in which it has none of its own.
CREATE VIEW owners_in_field AS
SELECT owner, key AS tail, head, source FROM (
    SELECT owner, head, source FROM own_field
    UNION ALL
    SELECT owner, head, 'inherited'
    FROM (SELECT paper AS owner, venue FROM paper JOIN work_venue ON work = paper WHERE loaded)
    JOIN venue_field USING (venue) ANTI JOIN own_field USING (owner, scheme)
) JOIN owner USING (owner);
CREATE VIEW works_in_field_fields AS FROM owners_in_field WHERE owner >= 0;
CREATE VIEW grants_in_field_fields AS FROM owners_in_field WHERE owner < 0;

CREATE VIEW search_label AS
SELECT DISTINCT term_key(t) AS concept, unnest(search_labels) AS label FROM input_terms t WHERE kind = 'concept';

CREATE VIEW owner_text AS
SELECT owner, concat_ws('; ', title, abstract, keywords) AS text FROM (
    SELECT paper AS owner, title, abstract FROM paper LEFT JOIN paper_abstract USING (paper) WHERE loaded
    UNION ALL SELECT -1 - award, title, abstract FROM grants
) LEFT JOIN (
    SELECT owner, array_to_string(set_of(name), '; ') AS keywords
    FROM owner_tag WHERE scheme = 'keywords' GROUP BY owner
) USING (owner);

-- Filled by `tagging`, from the two views above.
CREATE TABLE label_found (owner BIGINT, concept VARCHAR, mentions BIGINT);

-- Each mention in a text halves the doubt that the text is about the concept.
CREATE VIEW owners_about AS
SELECT owner, key AS tail, head, score FROM (
    SELECT owner, head, max(score) AS score FROM (
        SELECT owner, head, coalesce(score, 1) AS score FROM owner_tag WHERE kind = 'concept'
        UNION ALL SELECT owner, concept, 1 - 0.5 ** mentions FROM label_found
    ) GROUP BY ALL
) JOIN owner USING (owner);
CREATE VIEW works_about_concepts AS FROM owners_about WHERE owner >= 0;
CREATE VIEW grants_about_concepts AS FROM owners_about WHERE owner < 0;
