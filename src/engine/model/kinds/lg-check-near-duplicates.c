#include "model/kinds/lg-kinds-private.h"
#include "model/kinds/lg-whole-checks.h"

#include <gio/gio.h>

#include "value/lg-cell-traits.h"
#include "value/lg-near-names.h"
#include "value/lg-row.h"

static const LgField pair_fields[] = {
  { "one", &lg_codec_scalar, offsetof (LgDismissedPair, one), .flags = LG_FIELD_REQUIRED },
  { "other", &lg_codec_scalar, offsetof (LgDismissedPair, other), .flags = LG_FIELD_REQUIRED },
  { NULL },
};

const LgRecordType lg_dismissed_pair_record = { LG_RECORD_OF (LgDismissedPair, lg_dismissed_pair),
                                                pair_fields, N_ ("pair"), NULL, "Pair" };

static const LgField fields[] = {
  { "columns", &lg_codec_columns, offsetof (LgNearDuplicatesCheck, columns),
    .flags = LG_FIELD_NEEDED, .label = N_ ("Columns"),
    .hint = N_ ("Their words are compared as one name."), .laxer = LG_LAXER_ANY },
  { "dismissed", &lg_codec_list, offsetof (LgNearDuplicatesCheck, dismissed),
    &lg_dismissed_pair_record, .flags = LG_FIELD_DATA, .laxer = LG_LAXER_ADDED,
    .weakening = N_ ("More pairs are dismissed.") },
  { NULL },
};

static char *
describe (gconstpointer item)
{
  g_autofree char *names = lg_names_join (LG_NEAR_DUPLICATES_CHECK (item)->columns, LG_MAX_LISTED);
  return g_strdup_printf (_ ("no two rows have nearly the same %s"), names);
}

typedef struct
{
  LgKeySet *names;
  GArray *ids; /* guint32: each row's name, or LG_NO_ID */
} Seen;

static void
seen_free (gpointer data)
{
  Seen *seen = data;

  lg_key_set_free (seen->names);
  g_array_unref (seen->ids);
  g_free (seen);
}

static Seen *
ensure_seen (LgChecking *checking)
{
  Seen *seen = g_datalist_get_data (checking->seen, "names");

  if (seen != NULL)
    return seen;
  seen = g_new (Seen, 1);
  *seen = (Seen){ lg_key_set_new (0), g_array_new (FALSE, FALSE, sizeof (guint32)) };
  g_datalist_set_data_full (checking->seen, "names", seen, seen_free);
  return seen;
}

static void
see (LgChecking *checking, const LgValues *rows)
{
  const GArray *columns = checking->judge->columns;
  Seen *seen = ensure_seen (checking);
  g_autoptr (GString) name = g_string_new (NULL);

  for (guint row = 0; row < rows->n_rows; row++)
    {
      guint32 id = LG_NO_ID;

      g_string_truncate (name, 0);
      for (guint i = 0; i < columns->len && !checking->broken[row]; i++)
        {
          LgCell cell = rows->values[g_array_index (columns, guint, i)][row];

          /* Two rows that say N/A are not one vendor. */
          if (lg_cell_is_placeholder (cell))
            continue;
          if (cell.text != NULL && name->len > 0)
            g_string_append_c (name, LG_NAME_PART_SEPARATOR);
          if (cell.text != NULL)
            g_string_append_len (name, cell.text, cell.len);
        }
      if (name->len > 0)
        id = lg_key_set_add (seen->names, (LgCell){ name->str, (guint32) name->len, 0 });
      g_array_append_val (seen->ids, id);
    }
}

static char *
dup_shown (const LgKeySet *names, guint32 id)
{
  LgCell name = lg_key_set_get (names, id);
  GString *shown = g_string_new_len (name.text, name.len);

  g_string_replace (shown, (const char[]){ LG_NAME_PART_SEPARATOR, '\0' }, ", ", 0);
  return g_string_free (shown, FALSE);
}

static char *
dup_pair_key (const char *one, const char *other)
{
  gboolean is_in_order = strcmp (one, other) < 0;

  return g_strdup_printf ("%s%c%s", is_in_order ? one : other, LG_NAME_PART_SEPARATOR,
                          is_in_order ? other : one);
}

typedef struct
{
  const LgKeySet *names;
  GHashTable *pairs;
} Dismissals;

static gboolean
is_dismissed (guint32 earlier, guint32 later, gpointer data)
{
  const Dismissals *dismissals = data;

  if (g_hash_table_size (dismissals->pairs) == 0)
    return FALSE;

  g_autofree char *one = dup_shown (dismissals->names, earlier);
  g_autofree char *other = dup_shown (dismissals->names, later);
  g_autofree char *key = dup_pair_key (one, other);
  return g_hash_table_contains (dismissals->pairs, key);
}

static void
report (LgChecking *checking, const LgKeySet *names, guint32 id, LgNearName near, guint32 row,
        guint32 earlier_row)
{
  static const char *const reasons[] = {
    [LG_NEAR_SAME] = N_ ("They are the same."),
    [LG_NEAR_SPELLING] = N_ ("They differ only in case, accents, spaces or punctuation."),
    [LG_NEAR_LEGAL_FORM] =
        N_ ("They differ in the legal form, an abbreviation, or a word such as “and”."),
    [LG_NEAR_WORD_ORDER] = N_ ("They have the same words in another order."),
    [LG_NEAR_TYPO] = N_ ("One may have a typo."),
  };
  g_autofree char *name = dup_shown (names, id);
  g_autofree char *earlier = dup_shown (names, near.earlier);

  checking->report_pair (checking, row, name, earlier_row, earlier, _ (reasons[near.nearness]));
}

static void
finish (LgChecking *checking)
{
  const GPtrArray *dismissed = LG_NEAR_DUPLICATES_CHECK (checking->judge->item)->dismissed;
  const Seen *seen = ensure_seen (checking);
  g_autoptr (GHashTable) pairs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Dismissals dismissals = { seen->names, pairs };
  g_autofree guint32 *first_rows = g_new0 (guint32, lg_key_set_get_size (seen->names));
  g_autofree LgNearName *found = NULL;
  guint32 n_met = 0;

  for (guint i = 0; i < dismissed->len; i++)
    {
      const LgDismissedPair *pair = dismissed->pdata[i];

      g_hash_table_add (pairs, dup_pair_key (pair->one, pair->other));
    }
  found = lg_near_names_find (seen->names, is_dismissed, &dismissals);
  for (guint32 row = 0; found != NULL && row < seen->ids->len
                        && !g_cancellable_is_cancelled (g_cancellable_get_current ());
       row++)
    {
      guint32 id = g_array_index (seen->ids, guint32, row);
      LgNearName near;

      if (id == LG_NO_ID)
        continue;
      near = found[id];
      if (id == n_met)
        first_rows[n_met++] = row;
      else if (!is_dismissed (id, id, &dismissals))
        near = (LgNearName){ id, LG_NEAR_SAME };
      if (near.earlier != LG_NO_ID)
        report (checking, seen->names, id, near, row, first_rows[near.earlier]);
    }
}

const LgKind lg_near_duplicates_check = {
  "near_duplicates",
  N_ ("No near duplicates"),
  N_ ("Names must not come twice, even with a typo or another legal form."),
  "CheckNearDuplicates",
  .size = sizeof (LgNearDuplicatesCheck),
  .fields = fields,
  .describe = describe,
  .see = see,
  .finish = finish,
};

gboolean
lg_near_duplicates_check_has_dismissed (const LgCheck *check, const char *one, const char *other)
{
  const GPtrArray *dismissed = LG_NEAR_DUPLICATES_CHECK (check)->dismissed;

  for (guint i = 0; i < dismissed->len; i++)
    {
      const LgDismissedPair *pair = dismissed->pdata[i];

      if ((g_str_equal (pair->one, one) && g_str_equal (pair->other, other))
          || (g_str_equal (pair->one, other) && g_str_equal (pair->other, one)))
        return TRUE;
    }
  return FALSE;
}

void
lg_near_duplicates_check_dismiss (LgCheck *check, const char *one, const char *other)
{
  LgDismissedPair *pair;

  if (lg_near_duplicates_check_has_dismissed (check, one, other))
    return;
  pair = lg_dismissed_pair_new ();
  *pair = (LgDismissedPair){ g_strdup (one), g_strdup (other) };
  g_ptr_array_add (LG_NEAR_DUPLICATES_CHECK (check)->dismissed, pair);
}

static void
near_pair_free (gpointer data)
{
  LgNearPair *pair = data;

  g_free (pair->earlier);
  g_free (pair->later);
  g_free (pair);
}

static guint32
read_number (JsonObject *context, const char *key, guint32 otherwise)
{
  const char *text = json_object_get_string_member_with_default (context, key, NULL);

  return text != NULL ? (guint32) g_ascii_strtoull (text, NULL, 10) : otherwise;
}

GPtrArray *
lg_table_result_list_near_pairs (const LgTableResult *table, const char *code)
{
  GPtrArray *pairs = g_ptr_array_new_with_free_func (near_pair_free);
  guint32 n_findings = table->findings != NULL ? lg_finding_list_get_size (table->findings) : 0;

  for (guint32 position = 0; position < n_findings; position++)
    {
      g_autoptr (JsonNode) context = NULL;
      JsonObject *object;
      LgFinding finding;
      LgNearPair *pair;

      lg_finding_list_get (table->findings, position, &finding);
      if (!g_str_equal (finding.rule, code) || finding.context == NULL
          || (context = json_from_string (finding.context, NULL)) == NULL
          || !json_object_has_member (object = json_node_get_object (context), LG_NEAR_NAME))
        continue;
      pair = g_new (LgNearPair, 1);
      *pair = (LgNearPair){
        g_strdup (json_object_get_string_member (object, LG_NEAR_NAME)),
        g_strdup (finding.value),
        read_number (object, LG_NEAR_ROW, 0),
        finding.row,
        read_number (object, LG_NEAR_RECORD, read_number (object, LG_NEAR_ROW, 0) - 1) - 1,
        finding.index,
      };
      g_ptr_array_add (pairs, pair);
    }
  return pairs;
}
