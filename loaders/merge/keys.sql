-- How spellings are compared, and how a node gets its key.

CREATE MACRO ascii_lower(t) AS lower(CASE WHEN strlen(t) = length(t) THEN t ELSE to_ascii(t) END);
CREATE MACRO fold(t) AS nullif(trim(regexp_replace(ascii_lower(t), '[^a-z0-9]+', ' ', 'g')), '');
-- The pattern would take spaces too, at twice the cost.
CREATE MACRO squash(t) AS nullif(regexp_replace(replace(ascii_lower(t), ' ', ''), '[^a-z0-9]+', '', 'g'), '');

-- A name's words, without those that abbreviations and journal lists leave out.
CREATE MACRO words(t) AS nullif(array_to_string(list_filter(
    string_split(fold(t), ' '),
    lambda w: w NOT IN ('of', 'the', 'and', 'for', 'in', 'on', 'at', 'to', 'from', 'de', 'del',
                        'der', 'des', 'di', 'du', 'et', 'fur', 'la', 'und')), ' '), '');

-- The same for a journal, with the contractions that are not simply the start of their word.
CREATE MACRO journal_words(t) AS trim(replace(replace(replace(
    ' ' || words(t) || ' ', ' natl ', ' nat '), ' engn ', ' eng '), ' usa ', ' united states america '));

-- A family name and first initial, the same for "Van Keuren S", "VANKEUREN S" and "Van Keuren, Scott".
CREATE MACRO lead_name(t) AS nullif(trim(regexp_replace(
    regexp_replace(
        regexp_replace(ascii_lower(t), '[-''*\[]', '', 'g'),
        '^(van|von|de|del|della|der|den|di|da|du|dos|la|le|el|al|ten|ter|mc|mac|o|d) (?:(der|den|la|de) )?([a-z]{3})',
        '\1\2\3'),
    '^[^a-z0-9]*([a-z0-9]*)[^a-z0-9]*([a-z]?).*', '\1 \2')), '');

-- Its start, which also survives the cutting and joining of long names.
CREATE MACRO surname(lead) AS left(split_part(lead, ' ', 1), 6);

-- "e0138212", "ARTN 138212" and "138212-9" are one page.
CREATE MACRO number_key(t) AS CASE WHEN try_cast(t AS UINTEGER)::VARCHAR = t THEN t ELSE coalesce(
    nullif(regexp_extract(t, '[1-9][0-9]*'), ''), nullif(lower(trim(t)), '')) END;

CREATE MACRO namespace(id) AS split_part(id, ':', 1);

CREATE MACRO anchor_rank(anchor) AS coalesce(list_position(
    ['doi', 'orcid', 'ror', 'issn', 'openalex', 'pmid', 'wos', 'scopus', 'dimensions', 'lens', 'rid', 'grid'],
    namespace(anchor)), CASE WHEN namespace(anchor) IN ('name', 'ref', 'record', 'nih-application') THEN 99
                              WHEN namespace(anchor) = 'email' THEN 98 ELSE 50 END);

-- Where sources disagree, curated databases go first.
CREATE MACRO source_rank(source) AS coalesce(list_position(
    ['scopus', 'wos', 'pubmed', 'dimensions', 'openalex', 'crossref', 'lens'], source), 50);

CREATE MACRO sorted_set(items) AS nullif(list_sort(list_distinct(items)), []);
CREATE MACRO set_of(item) AS sorted_set(list(item));
CREATE MACRO one_case(t) AS t = upper(t) OR t = lower(t);

-- Each cluster's key is its best anchor that no other cluster has.
CREATE MACRO keyed(anchor_table, cluster_table) AS TABLE
WITH held AS (
    SELECT cluster, anchor, count(*) OVER (PARTITION BY anchor) > 1 AS shared
    FROM (SELECT DISTINCT cluster, anchor FROM query_table(anchor_table) JOIN query_table(cluster_table) USING (item))
), best AS (
    SELECT cluster,
           arg_min(anchor, chr(48 + shared::INT) || chr(1 + anchor_rank(anchor)) || anchor) AS anchor,
           bool_and(shared) AS tied,
           list_sort(list(anchor)) AS anchors
    FROM held GROUP BY cluster
)
SELECT cluster, anchor AS key, anchors FROM best WHERE NOT tied
UNION ALL
SELECT cluster, anchor || '~' || row_number() OVER (PARTITION BY anchor ORDER BY cluster), anchors
FROM best WHERE tied;

-- Anchors that we made from names and references are not identifiers, unless there is no other.
CREATE MACRO public_ids(key, anchors) AS coalesce(
    nullif(list_filter(anchors, lambda a: namespace(a) NOT IN ('name', 'ref')), []), [key]);

-- Pairs that may be one thing, for the review sheet. `a` and `b` are anchors.
CREATE TABLE doubts (entity VARCHAR, a VARCHAR, b VARCHAR, a_text VARCHAR, b_text VARCHAR, reason VARCHAR);
