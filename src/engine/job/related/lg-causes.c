#include "job/related/lg-draft-private.h"

#include <glib/gi18n-lib.h>

const char *
lg_load_word_invalid_row (const LgLoad *load, guint32 key, const char *fault, LgArena *arena)
{
  return lg_arena_printf (
      arena, _ ("It would leave the row “%s” of “%s” invalid. %s Fix this row, or that one."),
      lg_load_format_key (load, load->plan->key, lg_load_get_key (load, key), arena),
      load->table->name, fault);
}

/* Returns: whether the change has records or a deletion behind it. */
static gboolean
reject_change (LgLoad *load, const LgChange *change, const char *message, gboolean is_told)
{
  guint32 key = lg_load_get_key_id (load, change->index);
  const LgBlame *blame = load->pass.draft != NULL ? lg_draft_get_blame (load, key) : NULL;
  gboolean is_brought = change->index < load->pass.rows->len;
  gboolean rejects = is_brought && lg_load_is_accepted (load, change->index);
  gboolean holds_back =
      change->kind == LG_CHANGE_DELETED && load->pass.fates[key] != LG_STORED_HELD_BACK;

  if (!is_told && (rejects || (holds_back && !is_brought && blame == NULL)))
    lg_load_record (load, lg_load_get_step (load, LG_STEP_DERIVED_INVALID),
                    &(LgFinding){ .index = change->index, .message = message });
  if (rejects)
    lg_load_reject (load, change->index);
  if (holds_back)
    load->pass.fates[key] = LG_STORED_HELD_BACK;
  lg_blame_reject (blame, LG_STEP_DERIVED_INVALID, message);
  return blame != NULL || is_brought || change->kind == LG_CHANGE_DELETED;
}

static gpointer
get_family (const LgLoad *load, const LgChange *change, gboolean before)
{
  return GUINT_TO_POINTER (lg_link_get_value (load->related.parent_link, change, before));
}

/* A row that is only ranked again has no cause of its own, so its family's changes fall instead. */
void
lg_load_reject_causes (LgLoad *load, const GArray *objections, gboolean own_is_told)
{
  g_autoptr (GHashTable) families = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < objections->len; i++)
    {
      const LgObjection *objection = &g_array_index (objections, LgObjection, i);
      const LgChange *change = lg_load_get_change (load, objection->position);

      if (!reject_change (load, change, objection->message, own_is_told)
          && load->related.parent_link != NULL
          && lg_load_has_ordinal (load, objection->step->columns))
        g_hash_table_insert (families, get_family (load, change, TRUE),
                             (gpointer) objection->message);
    }
  g_hash_table_remove (families, GUINT_TO_POINTER (LG_NO_ID));
  for (guint32 i = 0; i < load->changes->changes->len && g_hash_table_size (families) > 0; i++)
    {
      const LgChange *change = lg_load_get_change (load, i);
      const char *message = g_hash_table_lookup (families, get_family (load, change, TRUE));

      if (message == NULL)
        message = g_hash_table_lookup (families, get_family (load, change, FALSE));
      if (message != NULL)
        reject_change (load, change, message, FALSE);
    }
}
