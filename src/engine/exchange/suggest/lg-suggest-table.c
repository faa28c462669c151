/* The suggestions about a whole table: its key, and its guards. */
#include "exchange/suggest/lg-suggest-private.h"

#include <glib/gi18n-lib.h>

#include "value/types/lg-figures.h"

/* Dates that all lie within this are those of one period's events. */
#define MAX_DAYS_OF_A_PERIOD 400
#define MIN_EVENTS 20u

static gboolean
is_of_one_period (const LgColumnProfile *column)
{
  return column->min != NULL && column->n_distinct > 1
         && lg_profile_measure (column->type, lg_cell_from_string (column->max))
                    - lg_profile_measure (column->type, lg_cell_from_string (column->min))
                <= MAX_DAYS_OF_A_PERIOD;
}

/* Each delivery of transactions brings new rows, where that of a list brings the same ones again.
 */
static gboolean
has_transactions (const LgInspection *inspection)
{
  const LgProfile *profile = inspection->profile;
  gboolean has_dates = FALSE, has_period = FALSE, has_numbers = FALSE;

  for (guint i = 0; i < profile->n_columns; i++)
    {
      const LgColumnProfile *column = &profile->columns[i];

      if ((column->hints & LG_HINT_EVENT) && (i == 0 || (column->hints & LG_HINT_KEY)))
        return TRUE;
      has_numbers |= column->type == LG_TYPE_DECIMAL;
      if ((column->type != LG_TYPE_DATE && column->type != LG_TYPE_DATETIME)
          || !inspection->habits[i].is_full
          || lg_header_has_word (column->name, "updated modified changed birth born dob"))
        continue;
      has_dates |=
          (column->hints & LG_HINT_EVENT) || g_ascii_strcasecmp (column->name, "date") == 0;
      has_period |= is_of_one_period (column);
    }
  return (has_numbers && has_dates) || (has_period && profile->n_rows >= MIN_EVENTS);
}

/* Names, amounts and combinations can be distinct by chance. A key would then reject good rows. */
static gboolean
is_key_sure (const LgInspection *inspection)
{
  const LgProfile *profile = inspection->profile;
  guint first = g_array_index (profile->key, guint, 0);
  const LgColumnProfile *column = &profile->columns[first];
  guint32 n_distinct = profile->n_keys + inspection->n_repeated_rows + column->n_empty;
  gboolean is_code = (column->hints & LG_HINT_KEY) || column->n_shaped > 0;

  if (has_transactions (inspection))
    return profile->key->len == 1 && (is_code || column->type == LG_TYPE_INTEGER)
           && (first == 0 || (column->hints & LG_HINT_EVENT))
           && n_distinct + 1 >= 0.995 * profile->n_rows;
  return profile->key->len > 1 || (column->hints & LG_HINT_KEY) || (is_code && first == 0)
         || ((is_code || first == 0) && n_distinct >= profile->n_rows);
}

void
lg_suggest_key (const LgInspection *inspection, GPtrArray *suggestions)
{
  const LgProfile *profile = inspection->profile;
  g_autofree char *n_rows = lg_count_format_fixed (profile->n_rows);
  g_autofree char *n_keys = lg_count_format_fixed (profile->n_keys);
  LgSuggestion *suggestion;

  if (profile->key->len == 0)
    return;
  suggestion = lg_suggestion_new (
      LG_SUGGESTION_KEY, -1, is_key_sure (inspection),
      profile->n_keys_is_exact
          ? g_strdup_printf (
              ngettext ("%s row has %s key.", "%s rows have %s different keys.", profile->n_rows),
              n_rows, n_keys)
          : g_strdup_printf (_ ("%s rows have about %s different keys."), n_rows, n_keys));
  for (guint i = 0; i < profile->key->len; i++)
    g_ptr_array_add (suggestion->texts,
                     g_strdup (profile->columns[g_array_index (profile->key, guint, i)].name));
  g_ptr_array_add (suggestions, suggestion);
}

/* A table of the one column keeps the offers from being compared with those of all the others. */
static void
offer_guards (const LgProfile *profile, int index, GPtrArray *suggestions)
{
  g_autoptr (LgTable) table = lg_table_new ("table");
  g_autoptr (GPtrArray) guards = NULL;
  g_autofree char *n_rows = lg_count_format_fixed (profile->n_rows);

  if (index >= 0)
    g_ptr_array_add (table->columns,
                     lg_column_new (profile->columns[index].name, profile->columns[index].type));
  guards = lg_table_offer_guards (table);
  for (guint i = 0; i < guards->len; i++)
    {
      LgGuard *guard = guards->pdata[i];

      /* The table's size is known, and the user is told what the share comes to. */
      guard->threshold.count = 0;

      gint64 threshold = lg_threshold_resolve (guard->threshold, profile->n_rows);
      g_autofree char *limit = lg_count_format_fixed (threshold);
      LgSuggestion *suggestion;

      if (index >= 0 && lg_condition_sees_deletions (guard->when))
        continue;
      suggestion = lg_suggestion_new (
          LG_SUGGESTION_GUARD, index, threshold > 1,
          g_strdup_printf (
              _ ("With these %s rows stored, a load that does this to %s of them is stopped."),
              n_rows, limit));
      suggestion->types = index >= 0 ? 1u << profile->columns[index].type : LG_ANY_TYPE;
      suggestion->guard = lg_guard_copy (guard);
      g_ptr_array_add (suggestions, suggestion);
    }
}

void
lg_suggest_guards (const LgInspection *inspection, GPtrArray *suggestions)
{
  const LgProfile *profile = inspection->profile;

  if (profile->key->len == 0 || has_transactions (inspection) || !is_key_sure (inspection))
    return;
  for (guint i = 0; i < profile->n_columns; i++)
    if (!lg_profile_is_in_key (profile, i))
      offer_guards (profile, (int) i, suggestions);
  offer_guards (profile, -1, suggestions);
}
