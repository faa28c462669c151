/* Findings, and a list of them that spills to disk. */
#pragma once

#include "model/lg-enums.h"
#include "value/lg-listing.h"

/* The index of a finding about a whole extract. */
#define LG_NO_ROW G_MAXUINT32

/* Whether the last delivery had a finding too. */
typedef enum
{
  LG_STANDING_UNCOMPARED,
  LG_STANDING_NEW,
  LG_STANDING_KNOWN,
} LgStanding;

/* Its strings are borrowed. What does not apply is NULL, or 0 for row and line. */
typedef struct
{
  const char *table;
  const char *rule;
  LgImpact impact;
  guint32 index; /* of the record in its extract, from 0; stored rows that a job would delete or
                    derive follow the last record */
  guint32 row;
  guint32 line;
  const char *key; /* a JSON array of text */
  const char *column;
  const char *value;
  const char *old_value;
  const char *message;
  const char *tag;
  const char *context; /* a JSON object of text */
  const char *waiver;  /* the code of the one that covers it; its impact is then a warning's */
  LgStanding standing;
} LgFinding;

typedef struct _LgFindingList LgFindingList;

LgFindingList *lg_finding_list_new (void);
LgFindingList *lg_finding_list_ref (LgFindingList *list);
void lg_finding_list_unref (LgFindingList *list);
void lg_finding_list_append (LgFindingList *list, const LgFinding *finding);

/* Puts the findings in row order, those about the whole extract first, and makes them readable
 * from any thread. Findings of one row keep the order in which they were appended. */
gboolean lg_finding_list_seal (LgFindingList *list, GError **error);

guint32 lg_finding_list_get_size (const LgFindingList *list);
void lg_finding_list_get (LgFindingList *list, guint32 position, LgFinding *finding);

/* Only before the list is shared. */
void lg_finding_list_set_standing (LgFindingList *list, guint32 position, LgStanding standing);

/* Returns: how many findings the record with @index has; they start at position @first. */
guint32 lg_finding_list_find_row (const LgFindingList *list, guint32 index, guint32 *first);

/* Returns: (transfer full): columns for row, key, rule, column, value, old value, message,
 * impact and standing. A row's origin is the finding's position. */
LgListing *lg_finding_list_to_listing (LgFindingList *list);

/* Returns: for people, the finding's impact, or that it is waived. */
const char *lg_finding_get_impact_label (const LgFinding *finding);

/* Returns: (nullable): for people, whether it is new, known or waived. */
const char *lg_finding_get_standing_label (const LgFinding *finding);

/* Returns: (transfer full): a finding's key for people, its parts joined by commas. */
char *lg_finding_dup_key_text (const LgFinding *finding);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgFindingList, lg_finding_list_unref)
