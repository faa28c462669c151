/* What related records add to the stages. A table that uses none of it pays a test per batch. */
#pragma once

#include "job/load/lg-worker-private.h"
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

/* Adds the derived changes to the change sets. If it rejects records, the job is_unsettled. */
gboolean lg_job_derive (LgJob *job, GError **error);

/* lg-judge-derived.c. If a rule rejects what leads to a derived change, the job is_unsettled. */
gboolean lg_load_judge_derived (LgLoad *load, GError **error);

/* Once the job has settled: gives the findings that rejected nothing, such as warnings. */
void lg_load_record_derived_hits (LgLoad *load);

/* lg-key-map.c: the custom keys of one system and item, and the keys that they lead to. */
typedef struct
{
  LgKeySet *values;
  guint32 n_stored; /* those after them are claimed by this job's records */
  LgKeySet *keys;
  GArray *key_ids; /* guint32 per value */
  GArray *rows;    /* guint32 per claim: the row that made it */
} LgKeyMap;

LgKeyMap *lg_key_map_load (LgProject *project, const LgConfig *config, const LgTable *table,
                           const char *system, const char *item, GError **error);
void lg_key_map_free (LgKeyMap *map);
void lg_key_map_claim (LgKeyMap *map, LgCell value, LgCell key, guint32 row);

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

/* lg-identity.c: which row a record is about, and which it refers to. */
struct _LgIdentity
{
  int key;           /* the column that is the whole key, or -1 */
  LgKeyMap *own;     /* if the input has a custom key */
  LgKeyMap *retired; /* if the table has retired keys */
  gboolean generates;
  GArray *references; /* LgKeyedColumn */
  guint8 *holds_ids;  /* per column: its values are generated keys, so they may be temporary */
  gint n_redirected;  /* atomic */
};

gboolean lg_load_prepare_identity (LgLoad *load, GError **error);
void lg_worker_identify (LgWorker *worker);

/* The part of it that needs no custom keys. */
void lg_worker_redirect (LgWorker *worker);

/* Returns: the survivor's key if @key is retired, else @key. */
LgCell lg_identity_redirect (const LgIdentity *identity, LgCell key);
gboolean lg_worker_is_at_totals (const LgWorker *worker, guint row);
void lg_load_note_redirections (LgLoad *load);

static inline gboolean
lg_load_has_custom_key (const LgLoad *load)
{
  return load->identity != NULL && load->identity->own != NULL;
}

/* lg-custom-keys.c. Reads the extract once for the custom keys that are new. */
gboolean lg_load_claim_custom_keys (LgLoad *load, GError **error);

/* Flags the stored rows whose custom key some record brings, whatever key of ours it has. */
void lg_load_find_named_by_custom_keys (const LgLoad *load, guint8 *named);

/* Returns: (nullable): the custom key that the record came with. */
const char *lg_load_get_custom_key (const LgLoad *load, guint32 record);

/* lg-temporary-ids.c */
#define LG_TEMPORARY_PREFIX "TEMP-"
LgCell lg_job_make_temporary_id (const LgJob *job, const LgTable *table, guint32 number,
                                 LgArena *arena);
gboolean lg_id_is_temporary (LgType type, LgCell id);

/* Returns: (transfer container): the tables whose whole key the column is, or holds through any
 * number of references, lookups and inheritances. */
GPtrArray *lg_column_list_keyed_tables (const LgConfig *config, const LgTable *table,
                                        const char *column);

gboolean lg_column_holds_generated_keys (const LgConfig *config, const LgTable *table,
                                         const char *column);

/* The real ids that temporary ones were given, by table. */
typedef struct _LgRenumbering LgRenumbering;

LgRenumbering *lg_renumbering_new (void);
void lg_renumbering_free (LgRenumbering *renumbering);
void lg_renumbering_add (LgRenumbering *renumbering, const LgTable *table, LgCell temporary,
                         LgCell real);
gboolean lg_renumbering_apply (const LgRenumbering *renumbering, const LgConfig *config,
                               LgChangeSet *set, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LgRenumbering, lg_renumbering_free)

/* lg-generated.c */
gboolean lg_generated_mark (const LgTable *table, LgChangeSet *changes, GError **error);

/* Saving would take a sent value that looks like the placeholder for one, so that is a finding. */
void lg_worker_find_placeholders (LgWorker *worker);

/* Puts real values in the place of placeholders and temporary ids, in the changes of @result's
 * tables. @renumbering carries ids over from the jobs that are saved before it. */
gboolean lg_generated_assign (LgProject *project, const LgConfig *config, const LgResult *result,
                              LgRenumbering *renumbering, GError **error);

/* lg-download.c */
gboolean lg_load_prepare_download (LgLoad *load, GError **error);
gboolean lg_worker_download (LgWorker *worker, GError **error);

/* lg-pairs.c */
void lg_worker_find_survivors (LgWorker *worker);
void lg_load_judge_pairs (LgLoad *load);

/* lg-maintenance.c */
gboolean lg_load_spare_subscribed (LgLoad *load, GError **error);

/* Returns: (transfer full): the keys of the stored rows that meet the input's `where`. */
LgExtract *lg_job_choose_rows (LgJob *job, const LgInput *input, GError **error);

/* lg-ordinals.c */
gboolean lg_load_rank_ordinals (LgLoad *load, GError **error);
gboolean lg_load_has_ordinal (const LgLoad *load, const GArray *columns);
