#include "model/remedies/lg-value-groups.h"

#include "value/types/lg-figures.h"

#include <glib/gi18n-lib.h>

#define FINDINGS_PER_CANCEL_CHECK 4096

typedef struct
{
  LgStandings standings;
  gboolean is_grouped;
  guint listed_column;
  GPtrArray *groups;
  GHashTable *by_value; /* "" stands for an empty cell */
} OfRule;

struct _LgValueGroups
{
  LgStandings standings;
  GHashTable *rules; /* code -> OfRule */
};

static void
group_free (gpointer data)
{
  LgValueGroup *group = data;

  g_free (group->rule);
  g_free (group->column);
  g_free (group->value);
  g_ptr_array_unref (group->cells);
  g_free (group);
}

static void
of_rule_free (gpointer data)
{
  OfRule *of_rule = data;

  g_hash_table_unref (of_rule->by_value);
  g_ptr_array_unref (of_rule->groups);
  g_free (of_rule);
}

guint
lg_table_result_find_listed_column (const LgTableResult *table, const char *name)
{
  for (guint i = 0; name != NULL && i < table->headers->len; i++)
    if (g_strcmp0 (((const LgMapping *) table->headers->pdata[i])->column, name) == 0)
      return i + 1;
  return 0;
}

static OfRule *
ensure_rule (LgValueGroups *groups, const LgTableResult *table, const LgFinding *finding)
{
  OfRule *of_rule = g_hash_table_lookup (groups->rules, finding->rule);
  const LgRuleResult *rule;

  if (of_rule != NULL)
    return of_rule;
  rule = lg_table_result_find_rule (table, finding->rule);
  of_rule = g_new0 (OfRule, 1);
  of_rule->is_grouped =
      rule != NULL
      && (rule->category == LG_CATEGORY_RULE || rule->category == LG_CATEGORY_CONSTRAINT);
  of_rule->listed_column = lg_table_result_find_listed_column (table, finding->column);
  of_rule->groups = g_ptr_array_new_with_free_func (group_free);
  of_rule->by_value = g_hash_table_new (g_str_hash, g_str_equal);
  g_hash_table_insert (groups->rules, g_strdup (finding->rule), of_rule);
  return of_rule;
}

static LgValueGroup *
ensure_group (OfRule *of_rule, const LgFinding *finding, guint32 position)
{
  const char *value = finding->value != NULL ? finding->value : "";
  LgValueGroup *group = g_hash_table_lookup (of_rule->by_value, value);

  if (group != NULL)
    return group;
  group = g_new (LgValueGroup, 1);
  *group = (LgValueGroup){ g_strdup (finding->rule), g_strdup (finding->column),
                           *value != '\0' ? g_strdup (value) : NULL, position,
                           g_ptr_array_new_with_free_func (g_free) };
  g_ptr_array_add (of_rule->groups, group);
  g_hash_table_insert (of_rule->by_value, group->value != NULL ? group->value : (gpointer) "",
                       group);
  return group;
}

static void
count (LgStandings *standings, const LgFinding *finding)
{
  if (finding->waiver != NULL)
    {
      standings->waived++;
      return;
    }
  standings->count++;
  standings->new += finding->standing == LG_STANDING_NEW;
  standings->known += finding->standing == LG_STANDING_KNOWN;
}

/* A transform can make one value of any number of cells, and then no list of them would do. */
#define MAX_SPELLINGS 64

static void
note_cell (LgValueGroup *group, LgCell cell)
{
  const char *text = cell.text != NULL ? cell.text : "";

  if (group->cells->len < MAX_SPELLINGS
      && !g_ptr_array_find_with_equal_func (group->cells, text, g_str_equal, NULL))
    g_ptr_array_add (group->cells, g_strdup (text));
}

static int
compare_groups (gconstpointer a, gconstpointer b)
{
  const LgStandings *first = &(*(const LgValueGroup *const *) a)->standings;
  const LgStandings *second = &(*(const LgValueGroup *const *) b)->standings;

  if (first->count != second->count)
    return first->count < second->count ? 1 : -1;
  return (first->waived < second->waived) - (first->waived > second->waived);
}

static void
sort_groups (gpointer code, gpointer of_rule, gpointer data)
{
  g_ptr_array_sort (((OfRule *) of_rule)->groups, compare_groups);
}

LgValueGroups *
lg_value_groups_new (const LgTableResult *table, const LgListing *rows, GCancellable *cancellable,
                     GError **error)
{
  g_autoptr (LgValueGroups) groups = g_atomic_rc_box_new0 (LgValueGroups);
  g_autofree LgCell *cells = rows != NULL ? g_new (LgCell, lg_listing_get_n_columns (rows)) : NULL;

  groups->rules = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, of_rule_free);
  for (guint32 i = 0; i < lg_finding_list_get_size (table->findings); i++)
    {
      LgFinding finding;
      LgValueGroup *group;
      OfRule *of_rule;

      if (i % FINDINGS_PER_CANCEL_CHECK == 0
          && g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
      lg_finding_list_get (table->findings, i, &finding);
      of_rule = ensure_rule (groups, table, &finding);
      count (&groups->standings, &finding);
      count (&of_rule->standings, &finding);
      if (!of_rule->is_grouped || finding.column == NULL || finding.index == LG_NO_ROW)
        continue;
      group = ensure_group (of_rule, &finding, i);
      count (&group->standings, &finding);
      if (cells == NULL || of_rule->listed_column == 0
          || finding.index >= lg_listing_get_n_rows (rows))
        continue;
      lg_listing_get_row (rows, finding.index, cells);
      note_cell (group, cells[of_rule->listed_column]);
    }
  g_hash_table_foreach (groups->rules, sort_groups, NULL);
  return g_steal_pointer (&groups);
}

LgValueGroups *
lg_value_groups_ref (LgValueGroups *groups)
{
  return g_atomic_rc_box_acquire (groups);
}

static void
clear_groups (gpointer groups)
{
  g_hash_table_unref (((LgValueGroups *) groups)->rules);
}

void
lg_value_groups_unref (LgValueGroups *groups)
{
  g_atomic_rc_box_release_full (groups, clear_groups);
}

const GPtrArray *
lg_value_groups_list (const LgValueGroups *groups, const char *rule)
{
  const OfRule *of_rule = g_hash_table_lookup (groups->rules, rule);

  return of_rule != NULL ? of_rule->groups : NULL;
}

const LgValueGroup *
lg_value_groups_find (const LgValueGroups *groups, const char *rule, const char *value)
{
  const OfRule *of_rule = g_hash_table_lookup (groups->rules, rule);

  return of_rule != NULL ? g_hash_table_lookup (of_rule->by_value, value != NULL ? value : "")
                         : NULL;
}

LgStandings
lg_value_groups_get_standings (const LgValueGroups *groups, const char *rule)
{
  const OfRule *of_rule = rule != NULL ? g_hash_table_lookup (groups->rules, rule) : NULL;

  if (rule == NULL)
    return groups->standings;
  return of_rule != NULL ? of_rule->standings : (LgStandings){ 0 };
}

char *
lg_standings_describe (LgStandings standings)
{
  const gint64 counts[] = { standings.new, standings.known, standings.waived };
  /* Translators: counts of findings, as in “2 new, 5 known, 1 waived”. */
  const char *formats[] = { _ ("%s new"), _ ("%s known"), _ ("%s waived") };
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (counts); i++)
    if (counts[i] > 0)
      {
        g_autofree char *number = lg_count_format_fixed (counts[i]);

        g_string_append (text, text->len > 0 ? ", " : "");
        g_string_append (text, formats[i]);
        g_string_replace (text, "%s", number, 1);
      }
  return g_string_free (text, text->len == 0);
}
