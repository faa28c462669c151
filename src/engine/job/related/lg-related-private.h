/* What related records add to the stages. A table that uses none of it pays a test per batch. */
#pragma once

#include "job/state/lg-changes-private.h"
#include "job/state/lg-link-private.h"
#include "job/state/lg-scanner-private.h"
#include "model/lg-entities.h"

/* lg-derive.c */

/* Once the inputs are open, and before the tables are linked. */
gboolean lg_job_prepare_related (LgJob *job, GError **error);

typedef enum
{
  LG_REACH_NONE,
  LG_REACH_TABLE,
  LG_REACH_BEYOND, /* to the tables that refer to it, too */
} LgReach;

/* Returns: how far changes to @load's rows can lead to derived changes in @table. */
LgReach lg_load_get_reach (const LgLoad *load, const LgTable *table);

/* Adds the derived changes to the change sets. It may reject records. */
gboolean lg_job_derive (LgJob *job, GError **error);

/* lg-repoint.c. Returns: how far moving rows of @target reaches into @table. */
LgReach lg_repointing_get_reach (const LgConfig *config, const LgTable *target,
                                 const LgTable *table);

/* lg-key-map.c: the custom keys of one system and item, and the keys that they lead to. */
typedef struct
{
  guint32 row;       /* that made it */
  gboolean makes_up; /* that row has no key of ours, and is given a temporary id */
} LgClaim;

typedef struct
{
  LgKeySet *values;
  guint32 n_stored; /* those after them are claimed by this job's records */
  LgKeySet *keys;
  GArray *key_ids; /* guint32 per value */
  GArray *claims;  /* LgClaim per value after the stored ones */
  guint8 *merged;  /* per stored value, if there are any: a merge has moved it */
} LgKeyMap;

LgKeyMap *lg_key_map_load (LgProject *project, const LgConfig *config, const LgTable *table,
                           const char *system, const char *item, GError **error);
void lg_key_map_free (LgKeyMap *map);
void lg_key_map_claim (LgKeyMap *map, LgCell value, LgCell key, LgClaim claim);

/* Returns: null if @value leads nowhere. @id (nullable) gets the value's id. */
LgCell lg_key_map_follow (const LgKeyMap *map, LgCell value, guint32 *id);

/* Returns: (transfer none): the map that all the job's tables share. */
LgKeyMap *lg_job_ensure_key_map (LgJob *job, const LgTable *table, const char *system,
                                 const char *item, GError **error);

/* In a Run All that does not save, the rows of earlier jobs still have their temporary ids. An
 * extract that sends one of them means a row of its own, as it would if they had been saved.
 * Returns: (transfer none) (nullable): the map from those ids to unused ones. */
LgKeyMap *lg_job_ensure_unused_ids (LgJob *job, const LgTable *table);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgKeyMap, lg_key_map_free)

/* lg-merged-keys.c */
gboolean lg_key_map_mark_merged (LgKeyMap *map, LgJob *job, const LgTable *table,
                                 const char *system, const char *item, GError **error);

/* Returns: (nullable): the merged row's key or custom key, if the record got its key by one. */
const char *lg_load_get_merged_key (const LgLoad *load, guint32 record);

/* lg-subscriptions.c */
typedef struct _LgSubscriptions LgSubscriptions;

void lg_subscriptions_free (LgSubscriptions *subscriptions);
gboolean lg_load_prepare_subscriptions (LgLoad *load, GError **error);

/* In a job that downloads, a subscribed row's empty cells keep the stored values. */
void lg_scanner_keep_downloaded_values (LgScanner *scanner);

/* Takes back a full list's deletion of the downloaded sub-objects and remembered custom keys that
 * its source does not hold. */
gboolean lg_load_spare_derived (LgLoad *load, GError **error);

/* The custom keys that gave one column its values. */
typedef struct
{
  guint column;
  const LgKeyMap *map;
  GArray *ids; /* guint32 per record: the id of the claim that it rests on, or LG_NO_ID */
} LgReliance;

/* How the records of a batch came by keys that they did not bring. */
struct _LgDetours
{
  LgCell *merged_keys; /* per row; see lg_load_get_merged_key() */
  guint32 **claims;    /* per reliance: its ids for these rows, or NULL */
  guint n_blank_keys;
};

/* lg-identity.c: which row a record is about, and which it refers to. */
struct _LgIdentity
{
  int key;           /* the column that is the whole key, or -1 */
  LgKeyMap *own;     /* if the input has a custom key */
  LgKeyMap *retired; /* if the table has retired keys */
  gboolean generates;
  GArray *references;      /* LgKeyedColumn */
  guint8 *holds_ids;       /* per column: its values are generated keys, so they may be temporary */
  GArray *reliances;       /* LgReliance; that of its own custom key comes first */
  GHashTable *merged_keys; /* record -> text */
  LgSubscriptions *subscriptions; /* if the job downloads for the table */
};

gboolean lg_load_prepare_identity (LgLoad *load, GError **error);
void lg_identity_free (LgIdentity *identity);
void lg_scanner_identify (LgScanner *scanner);

/* Keeps the batch's detours, before its records are added to the load's. */
void lg_scanner_merge_detours (LgScanner *scanner);

/* The part of lg_scanner_identify() that needs no custom keys. */
void lg_scanner_redirect (LgScanner *scanner);

/* Returns: the survivor's key if @key is retired, else @key. */
LgCell lg_identity_redirect (const LgIdentity *identity, LgCell key);
void lg_load_note_redirections (LgLoad *load);

static inline gboolean
lg_load_has_custom_key (const LgLoad *load)
{
  return load->related.identity != NULL && load->related.identity->own != NULL;
}

static inline gboolean
lg_load_has_merged_keys (const LgLoad *load)
{
  return load->related.identity != NULL
         && g_hash_table_size (load->related.identity->merged_keys) > 0;
}

/* lg-custom-keys.c. Those that are new are gathered by reading ahead. */
gboolean lg_load_may_claim_custom_keys (const LgLoad *load);
void lg_scanner_claim_custom_keys (LgScanner *scanner, gpointer unused);

/* Rejects the records that rest on a new custom key which no accepted record brings.
 * Returns: whether there were any. */
gboolean lg_job_judge_claims (LgJob *job);

/* Flags the stored rows whose custom key some record brings, whatever key of ours it has. */
void lg_load_find_named_by_custom_keys (const LgLoad *load, guint8 *named);

/* Returns: (nullable): the custom key that the record came with. */
const char *lg_load_get_custom_key (const LgLoad *load, guint32 record);

/* lg-temporary-ids.c */
LgCell lg_job_make_temporary_id (const LgJob *job, const LgTable *table, guint32 number,
                                 LgArena *arena);
gboolean lg_id_is_temporary (LgType type, LgCell id);

/* Returns: (transfer container): the tables whose whole key the column is, or holds through any
 * number of references, lookups and inheritances. */
GPtrArray *lg_column_list_keyed_tables (const LgConfig *config, const LgTable *table,
                                        const char *column);

gboolean lg_column_holds_generated_keys (const LgConfig *config, const LgTable *table,
                                         const char *column);
/* Returns: (nullable): likewise, the generated column whose values it holds, which is of @owner. */
const LgColumn *lg_column_find_generated (const LgConfig *config, const LgTable *table,
                                          const char *column, const LgTable **owner);

/* The real ids that temporary ones were given, by table. */
typedef struct _LgRenumbering LgRenumbering;

LgRenumbering *lg_renumbering_new (void);
void lg_renumbering_free (LgRenumbering *renumbering);
void lg_renumbering_add (LgRenumbering *renumbering, const LgTable *table, LgCell temporary,
                         LgCell real);
gboolean lg_renumbering_apply (const LgRenumbering *renumbering, const LgConfig *config,
                               LgChangeSet *set, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgRenumbering, lg_renumbering_free)

/* lg-counter.c */
typedef struct _LgCounter LgCounter;

LgCounter *lg_counter_new (void);
void lg_counter_free (LgCounter *counter);

/* Adds what the state @name has given out or steps over. */
gboolean lg_counter_read (LgCounter *counter, LgProject *project, const char *name, GError **error);
gboolean lg_counter_save (LgCounter *counter, LgProject *project, gint64 job, const char *name,
                          gboolean in_effect, GError **error);

/* Makes it step over @value. Returns: FALSE if it could never have come to it. */
gboolean lg_counter_spend (LgCounter *counter, const LgColumn *column, LgCell value);

/* Returns: the next value, in @buffer, which is a copy of the pattern; null if none is left. */
LgCell lg_counter_take (LgCounter *counter, const LgColumn *column, char *buffer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgCounter, lg_counter_free)

/* The state in which a Run All keeps the values that its later sources bring. */
char *lg_counter_dup_reservations_name (const LgTable *table, const LgColumn *column);

/* Before the job's changes are applied. */
gboolean lg_job_leave_reservations (LgJob *job, GError **error);
gboolean lg_counter_read_reservations (LgCounter *counter, LgProject *project, const LgTable *table,
                                       const LgColumn *column, GError **error);

/* lg-generated.c */
gboolean lg_generated_mark (const LgTable *table, LgChangeSet *changes, GError **error);

/* In a Run All that does not save, the rows of earlier jobs have placeholders. The real values will
 * differ from each other, and be of the column's own pattern. */
gboolean lg_load_is_placeholder (const LgLoad *load, int column, LgCell value);

/* Saving would take a sent value that looks like the placeholder for one, so that is a finding. */
void lg_scanner_find_placeholders (LgScanner *scanner);

/* Puts real values in the place of placeholders and temporary ids, in the changes of @result's
 * tables. @renumbering carries ids over from the jobs that are saved before it. */
gboolean lg_generated_assign (LgProject *project, const LgConfig *config, const LgResult *result,
                              LgRenumbering *renumbering, GError **error);

/* lg-download.c */

/* Returns: (transfer full): per column of @table, the reference table's that fills it, or -1. */
int *lg_table_list_downloaded_columns (const LgConfig *config, const LgTable *table,
                                       gboolean with_key);
gboolean lg_load_prepare_download (LgLoad *load, GError **error);
void lg_download_free (LgDownload *download);
gboolean lg_scanner_download (LgScanner *scanner, GError **error);

/* lg-holdings.c */
gboolean lg_load_update_holdings (LgLoad *load, GError **error);
gboolean lg_load_find_held_by_others (LgLoad *load, guint8 *held, GError **error);

/* Flags the stored rows that @source holds. */
gboolean lg_load_find_held (LgLoad *load, const LgSource *source, guint8 *held, GError **error);

/* lg-pairs.c */
void lg_scanner_find_survivors (LgScanner *scanner);
void lg_load_judge_pairs (LgLoad *load);

/* lg-maintenance.c */
gboolean lg_load_spare_subscribed (LgLoad *load, GError **error);

/* Returns: (transfer full): the keys of the stored rows that meet the input's `where`. */
LgExtract *lg_job_choose_rows (LgJob *job, const LgInput *input, GError **error);

/* lg-ordinals.c */
gboolean lg_load_rank_ordinals (LgLoad *load, GError **error);
gboolean lg_load_has_ordinal (const LgLoad *load, const GArray *columns);

/* lg-draft.c */
void lg_draft_free (LgDraft *draft);

/* lg-causes.c: when a rule or a guard will not have a change, the records and deletions that lead
 * to it fall. */
typedef struct
{
  guint32 position; /* of the change */
  const LgStep *step;
  const char *message; /* for the causes' findings */
} LgObjection;

/* @own_is_told: the changed row has a finding already, so its own record needs no other. */
void lg_load_reject_causes (LgLoad *load, const GArray *objections, gboolean own_is_told);

/* Returns: the sentence for a cause of the row @key, which has the @fault. */
const char *lg_load_word_invalid_row (const LgLoad *load, guint32 key, const char *fault,
                                      LgArena *arena);
