#include "model/waivers/lg-waiver.h"

#include <glib/gi18n-lib.h>

#include "model/validation/lg-validation-private.h"
#include "value/lg-row.h"
#include "value/lg-shortened.h"

#define CODE_DIGITS 8
#define MAX_SHOWN 80

#define WAIVER(member) offsetof (LgWaiver, member)

static const LgField fields[] = {
  { "code", &lg_codec_string, WAIVER (code), .flags = LG_FIELD_REQUIRED | LG_FIELD_ATTRIBUTE },
  { "rule", &lg_codec_string, WAIVER (rule), .flags = LG_FIELD_REQUIRED | LG_FIELD_ATTRIBUTE },
  { "key", &lg_codec_scalars, WAIVER (key) },
  { "value", &lg_codec_scalar, WAIVER (value) },
  { "reason", &lg_codec_string, WAIVER (reason), .label = N_ ("Reason") },
  { "until", &lg_codec_word, WAIVER (until), .label = N_ ("Last Day") },
  { NULL },
};

const LgRecordType lg_waiver_record = { LG_RECORD_OF (LgWaiver, lg_waiver), fields, N_ ("waiver"),
                                        "code", "Waiver" };

LgWaiver *
lg_table_find_waiver (const LgTable *table, const char *code)
{
  return lg_items_find (table->waivers, code);
}

static const LgKind *const waivable_constraints[] = { &lg_required_constraint,
                                                      &lg_lookup_constraint };

/* Returns: (nullable): the constraint that @code starts with. Sets @column to the rest. */
static const LgKind *
split_code (const char *code, const char **column)
{
  for (gsize i = 0; i < G_N_ELEMENTS (waivable_constraints); i++)
    {
      const char *name = waivable_constraints[i]->name;

      if (g_str_has_prefix (code, name) && code[strlen (name)] == ':')
        {
          *column = code + strlen (name) + 1;
          return waivable_constraints[i];
        }
    }
  return NULL;
}

const LgColumn *
lg_table_find_waived_column (const LgTable *table, const char *rule)
{
  const LgRule *listed = lg_table_find_rule (table, rule);
  const char *name = listed != NULL ? listed->column : NULL;

  split_code (rule, &name);
  return lg_items_find (table->columns, name);
}

static gboolean
check_kind (const LgTable *table, const char *code, GError **error)
{
  const LgRule *rule = lg_table_find_rule (table, code);
  const char *column = NULL;
  const LgKind *constraint = split_code (code, &column);

  if (rule == NULL
      && (lg_table_find_guard (table, code) != NULL || lg_table_find_check (table, code) != NULL
          || lg_code_is_built_in (code)))
    return lg_refuse (
        error,
        _ ("“%s” is a guard or a file rule, which cannot be waived. Override it for one job "
           "instead."),
        code);
  if ((constraint == NULL && strchr (code, ':') != NULL)
      || (constraint == &lg_required_constraint && lg_table_is_key_column (table, column))
      || (rule != NULL && rule->kind == &lg_columns_exist_rule))
    return lg_refuse (
        error,
        _ ("“%s” cannot be waived. Only rules about rows, lists of values and required columns "
           "outside the key can. Fix the data, or change the table."),
        code);
  return TRUE;
}

static gboolean
is_there (const LgTable *table, const char *code)
{
  const char *name = NULL;
  const LgKind *constraint = split_code (code, &name);
  const LgColumn *column = lg_items_find (table->columns, name);

  return column != NULL ? lg_column_has_constraint (column, constraint)
                        : lg_table_find_rule (table, code) != NULL;
}

gboolean
lg_table_can_waive (const LgTable *table, const char *rule)
{
  return check_kind (table, rule, NULL) && is_there (table, rule);
}

/* Returns: (transfer full) (nullable): the start of the day, in UTC. */
static GDateTime *
parse_day (const char *day)
{
  g_autofree char *midnight = g_strconcat (day, "T00:00:00Z", NULL);

  return g_regex_match_simple ("^[0-9]{4}-[0-9]{2}-[0-9]{2}\\z", day, G_REGEX_DEFAULT,
                               G_REGEX_MATCH_DEFAULT)
             ? g_date_time_new_from_iso8601 (midnight, NULL)
             : NULL;
}

int
lg_waiver_count_days_left (const LgWaiver *waiver, gint64 now)
{
  g_autoptr (GDateTime) last = waiver->until != NULL ? parse_day (waiver->until) : NULL;
  gint64 today = now / G_TIME_SPAN_DAY - (now % G_TIME_SPAN_DAY < 0);

  return last != NULL
             ? (int) (g_date_time_to_unix (last) * G_USEC_PER_SEC / G_TIME_SPAN_DAY - today)
             : G_MAXINT;
}

gboolean
lg_waiver_validate (const LgWaiver *waiver, const LgTable *table, GError **error)
{
  if (!lg_require_code (waiver->code, error) || !lg_require_text ("rule", waiver->rule, error)
      || !check_kind (table, waiver->rule, error))
    return FALSE;
  if (waiver->reason == NULL || lg_text_trim (lg_cell_from_string (waiver->reason)).len == 0)
    return lg_refuse (error, _ ("A waiver needs a reason. Say why the exception is accepted."));
  if (waiver->key->len == 0 && waiver->value == NULL)
    return lg_refuse (error, _ ("A waiver needs a row’s “key”, a “value” or both. To accept every "
                                "finding, make the rule a warning."));
  if (waiver->until != NULL && lg_waiver_count_days_left (waiver, 0) == G_MAXINT)
    return lg_refuse_key (error, "until", _ ("“%s” is not a day. Write it as 2026-06-30."),
                          waiver->until);
  return TRUE;
}

static gboolean
check_key (const LgWaiver *waiver, const LgTable *table, GError **error)
{
  g_autofree char *key = lg_names_join (table->key, table->key->len);

  if (table->key->len == 0)
    return lg_refuse (error, _ ("The table has no key to know a row by. Waive a value instead."));
  if (waiver->key->len != table->key->len)
    return lg_refuse (error, _ ("Its key needs one part for each column of the table’s: %s."), key);
  for (guint i = 0; i < table->key->len; i++)
    {
      const LgColumn *column = lg_items_find (table->columns, table->key->pdata[i]);

      if (column->type != LG_TYPE_TEXT
          && !lg_require_literal (waiver->key->pdata[i], column->type, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
lg_waiver_check_fit (const LgWaiver *waiver, const LgTable *table, GError **error)
{
  if (!is_there (table, waiver->rule))
    return lg_refuse (error, _ ("The table has no rule or constraint “%s”."), waiver->rule);
  if (waiver->value != NULL && lg_table_find_waived_column (table, waiver->rule) == NULL)
    return lg_refuse (error,
                      _ ("The rule “%s” names no column, so its findings have no value. Waive a "
                         "row, or give the rule a column."),
                      waiver->rule);
  return waiver->key->len == 0 || check_key (waiver, table, error);
}

/* Returns: (transfer full): a text that is the same for waivers that cover the same. */
static char *
dup_identity (const LgWaiver *waiver)
{
  GString *text = g_string_new (waiver->rule);

  lg_cell_append_json (text, lg_cell_from_string (waiver->value));
  for (guint i = 0; i < waiver->key->len; i++)
    lg_cell_append_json (text, lg_cell_from_string (waiver->key->pdata[i]));
  return g_string_free (text, FALSE);
}

/* Not a running number: waivers made in two projects must not replace each other on import. */
static char *
make_code (const LgTable *table, const char *identity)
{
  g_autofree char *digest = g_compute_checksum_for_string (G_CHECKSUM_SHA256, identity, -1);
  g_autofree char *name = g_strdup_printf ("waiver_%.*s", CODE_DIGITS, digest);

  return lg_table_make_code (table, name);
}

gboolean
lg_table_put_waiver (LgTable *table, const LgWaiver *waiver, GError **error)
{
  g_autoptr (LgWaiver) copy = lg_waiver_copy (waiver);
  g_autofree char *identity = dup_identity (waiver);
  guint place = (guint) MAX (lg_items_find_index (table->waivers, waiver->code), 0);

  for (; place < table->waivers->len; place++)
    {
      g_autofree char *other = dup_identity (table->waivers->pdata[place]);

      if (g_str_equal (identity, other))
        break;
    }
  g_free (copy->code);
  copy->code = place < table->waivers->len
                   ? g_strdup (lg_item_get_name (table->waivers->pdata[place]))
                   : make_code (table, identity);
  if (!lg_waiver_validate (copy, table, error) || !lg_waiver_check_fit (copy, table, error))
    return FALSE;
  if (place < table->waivers->len)
    g_ptr_array_remove_index (table->waivers, place);
  g_ptr_array_insert (table->waivers, (int) place, g_steal_pointer (&copy));
  return TRUE;
}

void
lg_table_rename_in_waivers (LgTable *table, const char *from, const char *to)
{
  for (guint i = 0; i < table->waivers->len; i++)
    {
      LgWaiver *waiver = table->waivers->pdata[i];
      const char *column = NULL;
      const LgKind *constraint = split_code (waiver->rule, &column);

      if (constraint == NULL || !g_str_equal (column, from))
        continue;
      g_free (waiver->rule);
      waiver->rule = g_strconcat (constraint->name, ":", to, NULL);
    }
}

LgWaiverState
lg_waiver_get_state (const LgWaiver *waiver, const LgTable *table, gint64 now, gint64 last_count)
{
  int days_left = lg_waiver_count_days_left (waiver, now);

  if (days_left < 0)
    return LG_WAIVER_ENDED;
  if (!lg_waiver_check_fit (waiver, table, NULL))
    return LG_WAIVER_UNUSED;
  if (days_left <= LG_WAIVER_NOTICE_DAYS)
    return LG_WAIVER_ENDING;
  return last_count == 0 ? LG_WAIVER_UNUSED : LG_WAIVER_IN_FORCE;
}

char *
lg_waiver_dup_rule_name (const LgWaiver *waiver, const LgTable *table)
{
  const LgRule *rule = lg_table_find_rule (table, waiver->rule);
  const char *column = NULL;
  const LgKind *constraint = split_code (waiver->rule, &column);
  GString *name;

  if (constraint == NULL)
    return g_strdup (rule != NULL && rule->name != NULL ? rule->name : waiver->rule);
  name = g_string_new (_ (constraint->label));
  g_string_replace (name, "{0}", column, 1);
  return g_string_free (name, FALSE);
}

char *
lg_waiver_describe (const LgWaiver *waiver)
{
  g_autofree char *key = lg_names_join (waiver->key, waiver->key->len);
  g_autofree char *value = waiver->value != NULL ? lg_dup_shown (waiver->value, MAX_SHOWN) : NULL;
  gboolean has_row = waiver->key->len > 0;

  if (value == NULL)
    return g_strdup_printf (_ ("Any value in the row with the key %s"), key);
  if (*waiver->value == '\0')
    return has_row ? g_strdup_printf (_ ("An empty cell in the row with the key %s"), key)
                   : g_strdup (_ ("An empty cell in any row"));
  return has_row ? g_strdup_printf (_ ("“%s” in the row with the key %s"), value, key)
                 : g_strdup_printf (_ ("“%s” in any row"), value);
}
