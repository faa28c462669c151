#include "job/related/lg-draft-private.h"

#include <glib/gi18n-lib.h>

#include "store/lg-stored-rows.h"

#define MOST_CAUSES (1 << 20)

typedef struct
{
  guint32 direct; /* position in the change set, or LG_NO_ID */
  guint32 edit;   /* or LG_NO_ID */
} Slot;

struct _LgDraft
{
  LgArena *arena;
  GArray *slots; /* Slot per key */
  GArray *edits;
  GArray *moves;
  GHashTable *causes; /* sentence -> its number, in the arena */
};

void
lg_draft_free (LgDraft *draft)
{
  lg_arena_free (draft->arena);
  g_array_unref (draft->slots);
  g_array_unref (draft->edits);
  g_array_unref (draft->moves);
  g_hash_table_unref (draft->causes);
  g_free (draft);
}

static Slot *
get_slot (const LgLoad *load, guint32 key)
{
  return &g_array_index (load->pass.draft->slots, Slot, key);
}

static LgEdit *
get_edit (const LgLoad *load, guint32 key)
{
  guint32 edit = get_slot (load, key)->edit;

  return edit != LG_NO_ID ? &g_array_index (load->pass.draft->edits, LgEdit, edit) : NULL;
}

void
lg_draft_begin (LgLoad *load)
{
  const GArray *changes = load->changes->changes;
  LgDraft *draft = g_new (LgDraft, 1);

  g_clear_pointer (&load->pass.draft, lg_draft_free);
  *draft = (LgDraft){ lg_arena_new (), g_array_sized_new (FALSE, FALSE, sizeof (Slot), 1),
                      g_array_new (FALSE, FALSE, sizeof (LgEdit)),
                      g_array_new (FALSE, FALSE, sizeof (LgMove)),
                      g_hash_table_new (g_str_hash, g_str_equal) };
  load->pass.draft = draft;
  g_array_set_size (draft->slots, load->pass.owners->len);
  memset (draft->slots->data, 0xFF, sizeof (Slot) * draft->slots->len);
  for (guint32 i = 0; i < changes->len; i++)
    {
      guint32 key = lg_load_get_key_id (load, g_array_index (changes, LgChange, i).index);

      if (key != LG_NO_ID)
        get_slot (load, key)->direct = i;
    }
  for (guint i = 0; i < load->indexes->len; i++)
    g_hash_table_remove_all (((LgColumnIndex *) load->indexes->pdata[i])->edited);
}

LgArena *
lg_draft_get_arena (const LgLoad *load)
{
  return load->pass.draft->arena;
}

const GArray *
lg_draft_list_edits (const LgLoad *load)
{
  return load->pass.draft->edits;
}

GArray *
lg_draft_get_moves (const LgLoad *load)
{
  return load->pass.draft->moves;
}

const char *
lg_draft_format_key (const LgLoad *load, guint32 key)
{
  return lg_load_format_key (load, load->plan->key, lg_load_get_key (load, key),
                             load->pass.draft->arena);
}

LgChange *
lg_draft_get_direct (const LgLoad *load, guint32 key)
{
  guint32 position = get_slot (load, key)->direct;

  return position != LG_NO_ID ? &g_array_index (load->changes->changes, LgChange, position) : NULL;
}

gboolean
lg_draft_is_changed (const LgLoad *load, guint32 key)
{
  return get_slot (load, key)->direct != LG_NO_ID || get_slot (load, key)->edit != LG_NO_ID;
}

gboolean
lg_draft_stands (const LgLoad *load, guint32 key)
{
  if (key == LG_NO_ID)
    return FALSE;
  if (get_edit (load, key) != NULL)
    return get_edit (load, key)->packed.text != NULL;
  return key < load->n_stored ? !lg_load_is_going (load, key) : lg_draft_is_changed (load, key);
}

gboolean
lg_draft_get_unedited (const LgLoad *load, guint32 key, LgCell *cells)
{
  const LgChange *direct = lg_draft_get_direct (load, key);

  if (direct != NULL && direct->kind != LG_CHANGE_DELETED)
    lg_row_list_get (load->changes->rows, direct->new_values, cells);
  else if (key < load->n_stored)
    lg_row_list_get (load->changes->rows, load->pass.old_values[key], cells);
  return direct != NULL || key < load->n_stored;
}

void
lg_draft_get (const LgLoad *load, guint32 key, LgCell *cells)
{
  const LgEdit *edit = get_edit (load, key);

  if (edit != NULL && edit->packed.text != NULL)
    lg_row_unpack (edit->packed.text, edit->packed.text + edit->packed.len, cells, load->n_columns);
  else
    lg_draft_get_unedited (load, key, cells);
}

static const LgBlame *
prepend_blame (LgArena *arena, LgLoad *load, guint32 record, const LgBlame *next)
{
  LgBlame *blame = lg_arena_array (arena, LgBlame, 1);

  *blame = (LgBlame){ load, record, next };
  return blame;
}

const LgBlame *
lg_blame_new (LgLoad *load, guint32 record)
{
  return prepend_blame (load->pass.draft->arena, load, record, NULL);
}

const LgBlame *
lg_blame_join (LgLoad *load, const LgBlame *blame, const LgBlame *more)
{
  if (blame == NULL || blame == more)
    return more;
  for (; more != NULL; more = more->next)
    blame = prepend_blame (load->pass.draft->arena, more->load, more->record, blame);
  return blame;
}

void
lg_blame_reject (const LgBlame *blame, LgStepKind kind, const char *message)
{
  for (; blame != NULL && !blame->rejected; blame = blame->next)
    {
      ((LgBlame *) blame)->rejected = TRUE;
      if (!lg_load_is_accepted (blame->load, blame->record))
        continue;
      lg_load_record (blame->load, lg_load_get_step (blame->load, kind),
                      &(LgFinding){ .index = blame->record, .message = message });
      lg_load_reject (blame->load, blame->record);
    }
}

const LgBlame *
lg_draft_get_blame (LgLoad *load, guint32 key)
{
  const LgBlame *others = get_edit (load, key) != NULL ? get_edit (load, key)->blame : NULL;
  guint32 owner = lg_load_get_owner (load, key);

  if (get_slot (load, key)->direct == LG_NO_ID || owner == LG_NO_ID)
    return others;
  return prepend_blame (load->pass.draft->arena, load, owner, others);
}

guint32
lg_draft_number_key (LgLoad *load, const LgCell *cells)
{
  LgCell packed = lg_load_pack_columns (load, load->plan->key, cells);
  guint32 key = packed.text != NULL ? lg_load_find_key (load, packed) : LG_NO_ID;

  if (key == LG_NO_ID && packed.text != NULL)
    {
      key = load->n_stored + lg_key_set_add (load->pass.new_keys, packed);
      g_array_append_vals (load->pass.owners, &(guint32){ LG_NO_ID }, 1);
      g_array_append_vals (load->pass.draft->slots, &(Slot){ LG_NO_ID, LG_NO_ID }, 1);
    }
  lg_arena_reset (load->arena);
  return key;
}

static void
update_indexes (LgLoad *load, guint32 key, const LgCell *cells)
{
  for (guint i = 0; i < load->indexes->len; i++)
    {
      LgColumnIndex *index = load->indexes->pdata[i];
      guint32 value =
          cells != NULL
              ? lg_key_set_add (index->values, lg_load_pack_columns (load, index->columns, cells))
              : LG_NO_ID;

      g_hash_table_insert (index->edited, GUINT_TO_POINTER (key), GUINT_TO_POINTER (value));
    }
  lg_arena_reset (load->arena);
}

void
lg_draft_put (LgLoad *load, guint32 key, const LgCell *cells, const LgBlame *blame,
              const char *cause)
{
  LgDraft *draft = load->pass.draft;
  LgEdit *edit;

  if (get_slot (load, key)->edit == LG_NO_ID)
    {
      get_slot (load, key)->edit = draft->edits->len;
      g_array_append_vals (draft->edits, &(LgEdit){ .key = key }, 1);
    }
  edit = get_edit (load, key);
  edit->packed = LG_CELL_NULL;
  if (cells != NULL)
    {
      char *packed = lg_arena_alloc (draft->arena, lg_row_measure (cells, load->n_columns));

      edit->packed = (LgCell){ packed, (guint32) lg_row_pack (cells, load->n_columns, packed), 0 };
    }

  /* What set a row in motion says more than what followed from that, unless it ends the row. */
  if (edit->cause == NULL || cells == NULL)
    edit->cause = cause;
  edit->blame = lg_blame_join (load, edit->blame, blame);
  update_indexes (load, key, cells);
}

guint
lg_draft_number_cause (LgLoad *load, const char *cause)
{
  GPtrArray *causes = load->changes->causes;
  guint *number = g_hash_table_lookup (load->pass.draft->causes, cause);

  if (number != NULL)
    return *number;
  if (causes->len > MOST_CAUSES)
    return MOST_CAUSES;
  number = lg_arena_array (load->pass.draft->arena, guint, 1);
  *number = causes->len;
  g_ptr_array_add (causes,
                   g_strdup (causes->len < MOST_CAUSES ? cause : _ ("A related row changed.")));
  g_hash_table_insert (load->pass.draft->causes, (gpointer) cause, number);
  return *number;
}

static void
add_change (LgLoad *load, const LgEdit *edit, guint32 values, gint64 *last_rowid)
{
  const LgBlame *blame = edit->blame;
  gboolean is_stored = edit->key < load->n_stored;
  gboolean is_own = blame != NULL && blame->next == NULL && blame->load == load
                    && blame->record == lg_load_get_owner (load, edit->key);
  LgChange change = {
    .rowid = is_stored ? load->stored->rowids[edit->key] : ++*last_rowid,
    .index = is_own ? blame->record : lg_load_index_of_stored (load, edit->key),
    .new_values = values,
    .old_values = is_stored ? load->pass.old_values[edit->key] : LG_NO_ID,
    .cause = lg_draft_number_cause (load, edit->cause),
    .kind = !is_stored           ? LG_CHANGE_ADDED
            : values != LG_NO_ID ? LG_CHANGE_UPDATED
                                 : LG_CHANGE_DELETED,
  };

  if (is_own && change.kind == LG_CHANGE_UPDATED)
    change.cause = 0;
  g_array_append_val (load->changes->changes, change);
}

gboolean
lg_draft_finish (LgLoad *load, GError **error)
{
  const GArray *edits = load->pass.draft->edits;
  LgChangeSet *set = load->changes;
  gint64 last_rowid;

  if (edits->len == 0)
    return TRUE;
  if ((last_rowid = lg_stored_rows_get_last_rowid (load->job->project, load->table->name, error))
      < 0)
    return FALSE;
  for (guint i = 0; i < set->changes->len; i++)
    last_rowid = MAX (last_rowid, g_array_index (set->changes, LgChange, i).rowid);
  for (guint i = 0; i < edits->len; i++)
    {
      const LgEdit *edit = &g_array_index (edits, LgEdit, i);
      LgChange *direct = lg_draft_get_direct (load, edit->key);
      guint32 values =
          edit->packed.text != NULL
              ? lg_row_list_append_packed (set->rows, edit->packed.text, edit->packed.len)
              : LG_NO_ID;

      /* The job deletes the stored row, and brings one with its key. */
      if (direct != NULL && direct->kind == LG_CHANGE_DELETED && values != LG_NO_ID)
        {
          direct->kind = LG_CHANGE_UPDATED;
          direct->cause = lg_draft_number_cause (load, edit->cause);
        }
      if (direct != NULL)
        direct->new_values = values;
      else if (values != LG_NO_ID || edit->key < load->n_stored)
        add_change (load, edit, values, &last_rowid);
    }
  if (!lg_row_list_seal (set->rows, error))
    return FALSE;
  lg_change_set_drop_empty_updates (set);
  return TRUE;
}
