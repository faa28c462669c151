#include "model/lg-finding.h"

#include <glib/gi18n-lib.h>

#include "value/lg-bounded.h"
#include "value/lg-memory.h"

/* What is shown comes first, so that a listing can use the unpacked row as it is. */
enum
{
  CELL_ROW,
  CELL_KEY_TEXT,
  CELL_RULE,
  CELL_COLUMN,
  CELL_VALUE,
  CELL_OLD_VALUE,
  CELL_MESSAGE,
  N_SHOWN_CELLS,
  CELL_TABLE = N_SHOWN_CELLS,
  CELL_KEY,
  CELL_TAG,
  CELL_CONTEXT,
  CELL_WAIVER,
  N_CELLS
};

typedef struct
{
  guint32 index;
  guint32 row;
  guint32 line;
  guint32 texts;   /* in the list's rows */
  guint8 impact;   /* LgImpact */
  guint8 standing; /* LgStanding */
} Entry;

struct _LgFindingList
{
  GArray *entries;
  LgRowList *texts;
  gboolean in_order;
  gboolean is_full; /* memory has run out, so further findings are dropped */
  GString *key_text;
  LgArena *arena;
};

LgFindingList *
lg_finding_list_new (void)
{
  LgFindingList *list = g_atomic_rc_box_new0 (LgFindingList);

  list->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  list->texts = lg_row_list_new (N_CELLS);
  list->in_order = TRUE;
  list->key_text = g_string_new (NULL);
  list->arena = lg_arena_new ();
  return list;
}

LgFindingList *
lg_finding_list_ref (LgFindingList *list)
{
  return g_atomic_rc_box_acquire (list);
}

static void
clear_list (gpointer data)
{
  LgFindingList *list = data;

  g_array_unref (list->entries);
  lg_row_list_unref (list->texts);
  g_string_free (list->key_text, TRUE);
  lg_arena_free (list->arena);
}

void
lg_finding_list_unref (LgFindingList *list)
{
  if (list != NULL)
    g_atomic_rc_box_release_full (list, clear_list);
}

/* Reads only what lg_key_append_json() writes; a parser object per finding would cost more than
 * the job that found it. */
static void
append_key_text (GString *out, const char *key)
{
  gboolean quoted = FALSE;

  for (const char *c = key; *c != '\0'; c++)
    if (*c == '"')
      quoted = !quoted;
    else if (!quoted)
      g_string_append (out, *c == ',' ? ", " : "");
    else if (*c != '\\' || c[1] == '\0')
      g_string_append_c (out, *c);
    else if (c[1] == 'u' && strnlen (c, 6) == 6)
      {
        g_string_append_c (out, ' ');
        c += 5;
      }
    else
      {
        c++;
        g_string_append_c (out, *c == 'n' ? ' ' : *c);
      }
}

char *
lg_finding_dup_key_text (const LgFinding *finding)
{
  GString *text = g_string_new (NULL);

  if (finding->key != NULL)
    append_key_text (text, finding->key);
  return g_string_free (text, FALSE);
}

/* LG_NO_ROW wraps round to 0, and so comes first. */
static inline guint32
rank_of (guint32 index)
{
  return index + 1;
}

void
lg_finding_list_append (LgFindingList *list, const LgFinding *finding)
{
  Entry entry = { finding->index,
                  finding->row,
                  finding->line,
                  0,
                  (guint8) finding->impact,
                  (guint8) finding->standing };
  LgCell cells[N_CELLS] = {
    [CELL_RULE] = lg_cell_from_string (finding->rule),
    [CELL_COLUMN] = lg_cell_from_string (finding->column),
    [CELL_VALUE] = lg_cell_from_string (finding->value),
    [CELL_OLD_VALUE] = lg_cell_from_string (finding->old_value),
    [CELL_MESSAGE] = lg_cell_from_string (finding->message),
    [CELL_TABLE] = lg_cell_from_string (finding->table),
    [CELL_KEY] = lg_cell_from_string (finding->key),
    [CELL_TAG] = lg_cell_from_string (finding->tag),
    [CELL_CONTEXT] = lg_cell_from_string (finding->context),
    [CELL_WAIVER] = lg_cell_from_string (finding->waiver),
  };
  guint size = list->entries->len;

  list->is_full = list->is_full || !lg_memory_check_growth (list->entries, NULL);
  if (list->is_full)
    return;
  lg_arena_reset (list->arena);
  for (guint i = CELL_VALUE; i <= CELL_MESSAGE; i++)
    cells[i] = lg_cell_bound (cells[i], list->arena);
  cells[CELL_KEY] = lg_cell_bound_json (cells[CELL_KEY], list->arena);
  cells[CELL_CONTEXT] = lg_cell_bound_json (cells[CELL_CONTEXT], list->arena);
  if (finding->row > 0)
    cells[CELL_ROW] = lg_number_from_int64 (finding->row, list->arena);
  if (finding->key != NULL)
    {
      append_key_text (g_string_truncate (list->key_text, 0), cells[CELL_KEY].text);
      cells[CELL_KEY_TEXT] = (LgCell){ list->key_text->str, (guint32) list->key_text->len, 0 };
    }
  if (size > 0
      && rank_of (g_array_index (list->entries, Entry, size - 1).index) > rank_of (entry.index))
    list->in_order = FALSE;
  entry.texts = lg_row_list_append (list->texts, cells);
  g_array_append_val (list->entries, entry);
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  guint32 first = rank_of (((const Entry *) a)->index);
  guint32 second = rank_of (((const Entry *) b)->index);

  return (first > second) - (first < second);
}

gboolean
lg_finding_list_seal (LgFindingList *list, GError **error)
{
  if (list->is_full
      || (!list->in_order && !lg_memory_check_room (sizeof (Entry) * list->entries->len, NULL)))
    return lg_fail_out_of_memory (error);
  if (!list->in_order)
    g_array_sort (list->entries, compare_entries);
  list->in_order = TRUE;
  return lg_row_list_seal (list->texts, error);
}

guint32
lg_finding_list_get_size (const LgFindingList *list)
{
  return list->entries->len;
}

void
lg_finding_list_get (LgFindingList *list, guint32 position, LgFinding *finding)
{
  const Entry *entry = &g_array_index (list->entries, Entry, position);
  LgCell cells[N_CELLS];

  lg_row_list_get (list->texts, entry->texts, cells);
  *finding = (LgFinding){
    .table = cells[CELL_TABLE].text,
    .rule = cells[CELL_RULE].text,
    .impact = entry->impact,
    .index = entry->index,
    .row = entry->row,
    .line = entry->line,
    .key = cells[CELL_KEY].text,
    .column = cells[CELL_COLUMN].text,
    .value = cells[CELL_VALUE].text,
    .old_value = cells[CELL_OLD_VALUE].text,
    .message = cells[CELL_MESSAGE].text,
    .tag = cells[CELL_TAG].text,
    .context = cells[CELL_CONTEXT].text,
    .waiver = cells[CELL_WAIVER].text,
    .standing = entry->standing,
  };
}

void
lg_finding_list_set_standing (LgFindingList *list, guint32 position, LgStanding standing)
{
  g_array_index (list->entries, Entry, position).standing = (guint8) standing;
}

const char *
lg_finding_get_impact_label (const LgFinding *finding)
{
  return finding->waiver != NULL ? _ ("Waived") : _ (lg_impacts[finding->impact].label);
}

const char *
lg_finding_get_standing_label (const LgFinding *finding)
{
  if (finding->waiver != NULL)
    return _ ("Waived");
  if (finding->standing == LG_STANDING_UNCOMPARED)
    return NULL;
  return finding->standing == LG_STANDING_NEW ? C_ ("finding", "New") : C_ ("finding", "Known");
}

guint32
lg_finding_list_find_row (const LgFindingList *list, guint32 index, guint32 *first)
{
  guint32 low = 0, high = list->entries->len;

  while (low < high)
    {
      guint32 middle = low + (high - low) / 2;

      if (rank_of (g_array_index (list->entries, Entry, middle).index) < rank_of (index))
        low = middle + 1;
      else
        high = middle;
    }
  while (high < list->entries->len && g_array_index (list->entries, Entry, high).index == index)
    high++;
  *first = low;
  return high - low;
}

static void
get_listed_finding (gpointer data, guint32 origin, LgCell *cells)
{
  LgFindingList *list = data;
  const Entry *entry = &g_array_index (list->entries, Entry, origin);
  LgCell texts[N_CELLS];

  lg_row_list_get (list->texts, entry->texts, texts);
  memcpy (cells, texts, sizeof (LgCell) * N_SHOWN_CELLS);

  const LgFinding finding = { .impact = entry->impact,
                              .waiver = texts[CELL_WAIVER].text,
                              .standing = entry->standing };
  cells[N_SHOWN_CELLS] = lg_cell_from_string (lg_finding_get_impact_label (&finding));
  cells[N_SHOWN_CELLS + 1] = lg_cell_from_string (lg_finding_get_standing_label (&finding));
}

LgListing *
lg_finding_list_to_listing (LgFindingList *list)
{
  const char *titles[] = { _ ("Row"),     _ ("Key"),         _ ("Rule"),
                           _ ("Column"),  _ ("Value"),       _ ("Old Value"),
                           _ ("Message"), _ ("Consequence"), _ ("Standing"),
                           NULL };
  const LgType types[N_SHOWN_CELLS + 2] = { [CELL_ROW] = LG_TYPE_INTEGER };
  LgListing *listing =
      lg_listing_new (titles, types, list->entries->len, get_listed_finding,
                      lg_finding_list_ref (list), (GDestroyNotify) lg_finding_list_unref);

  lg_listing_declare_column (listing, CELL_ROW, LG_TYPE_INTEGER, TRUE);
  lg_listing_declare_column (listing, CELL_KEY_TEXT, LG_TYPE_TEXT, TRUE);
  return listing;
}
