-- What a load reports: where each record went, and what the atlas covers.

CREATE VIEW origins AS
SELECT digest, kind, thing FROM (
    SELECT 'papers' AS kind, rec, hash(paper) AS thing FROM record_paper
    UNION ALL SELECT 'papers', r.rec, hash(paper) FROM repeated r JOIN record_paper p ON p.rec = original
    UNION ALL SELECT 'grants', rec, hash(award) FROM record_grant
    UNION ALL SELECT 'grant_tags', rec, hash("grant", tag.scheme, tag.code) FROM input_grant_tags
    UNION ALL SELECT 'listings', rec, hash(source, venue, tags) FROM input_listings
    UNION ALL SELECT 'terms', rec, hash(t.kind, term_key(t)) FROM input_terms t WHERE NOT implied
    UNION ALL SELECT 'organisations', rec, hash(id) FROM input_organisations WHERE NOT implied
    UNION ALL SELECT 'members', rec, hash(member) FROM member_row JOIN member_item USING (item)
) JOIN input_files f USING (kind) WHERE f.number = rec >> 32;

CREATE TABLE decided AS
SELECT DISTINCT anchor FROM (
    SELECT anchor FROM work_anchors UNION ALL SELECT anchor FROM serial_anchors
    UNION ALL SELECT anchor FROM everyone_anchors UNION ALL SELECT anchor FROM institution_anchors
    UNION ALL SELECT anchor FROM funder_anchors)
WHERE anchor IN (SELECT unnest([a, b]) FROM decisions);

CREATE VIEW coverage AS
SELECT (SELECT count(*) FROM paper WHERE loaded) AS papers,
       (SELECT count(*) FROM paper SEMI JOIN abstract_record USING (paper) WHERE loaded) AS with_abstract,
       (SELECT count(*) FROM authorship WHERE owner >= 0 AND position = 1) AS with_authors,
       (SELECT count(*) FROM paper SEMI JOIN work_venue ON work = paper WHERE loaded) AS with_venue,
       (SELECT count(DISTINCT owner) FROM works_in_field_fields) AS with_fields,
       (SELECT count(DISTINCT owner) FROM (
            SELECT owner FROM owner_tag WHERE kind = 'concept' UNION ALL SELECT owner FROM label_found)
        WHERE owner >= 0) AS with_concepts,
       (SELECT count(DISTINCT paper) FROM cites) AS with_references,
       (SELECT count(*) FROM cites) AS citations,
       (SELECT count(*) FROM cites SEMI JOIN (FROM paper WHERE loaded) p ON p.paper = work) AS citations_to_papers,
       (SELECT count(*) FROM cites SEMI JOIN work_venue USING (work)) AS citations_with_venue,
       (SELECT count(*) FROM award) AS grants,
       (SELECT count(*) FROM grants WHERE abstract IS NOT NULL) AS grants_with_abstract,
       (SELECT count(DISTINCT venue) FROM mention_venue WHERE list IS NOT NULL) AS listed_journals,
       (SELECT count(DISTINCT cluster) FROM listed JOIN used_serial USING (item)) AS listed_journals_used,
       (SELECT count(*) FROM input_grant_tags ANTI JOIN grant_anchors ON anchor = "grant") AS tags_without_grant,
       (SELECT count(*) FROM staff) AS staff,
       (SELECT count(*) FROM staff WHERE records > 0) AS staff_matched,
       (SELECT count(*) FROM staff WHERE match = 'doubtful') AS staff_doubtful,
       (SELECT count(DISTINCT whole) FROM member_of WHERE whole NOT IN (
            SELECT whole FROM workplace SEMI JOIN affiliated USING (institution))) AS employers_without_papers,
       (SELECT count(*) FROM decisions WHERE NOT list_has_all((SELECT list(anchor) FROM decided), [a, b])
        OR NOT EXISTS (FROM decided)) AS decisions_without_records;

-- Doubts that the user has not settled.
CREATE VIEW open_doubts AS
SELECT * FROM doubts d WHERE NOT EXISTS (
    FROM decisions s WHERE s.entity = d.entity AND list_sort([s.a, s.b]) = list_sort([d.a, d.b]));
