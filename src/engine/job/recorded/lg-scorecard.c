#include "job/recorded/lg-scorecard.h"

#include "store/lg-job-query.h"

static void
clear_delivery (gpointer data)
{
  lg_result_unref (((LgScoredDelivery *) data)->result);
}

static void
clear_rule (gpointer data)
{
  LgScoredRule *rule = data;

  g_free (rule->table);
  g_free (rule->code);
  g_free (rule->name);
  g_free (rule->counts);
}

void
lg_scorecard_free (LgScorecard *scorecard)
{
  if (scorecard == NULL)
    return;
  g_array_unref (scorecard->deliveries);
  g_array_unref (scorecard->rules);
  g_free (scorecard);
}

static gboolean
read_the_same_files (const LgResult *earlier, const LgResult *later)
{
  guint n_same = 0;

  for (guint i = 0; i < later->tables->len; i++)
    {
      const LgTableResult *table = later->tables->pdata[i];
      const LgTableResult *before = lg_result_find_table (earlier, table->name);

      if (table->file == NULL)
        continue;
      if (before == NULL || table->stamp == NULL || g_strcmp0 (table->stamp, before->stamp) != 0
          || g_strcmp0 (table->path, before->path) != 0)
        return FALSE;
      n_same++;
    }
  return n_same > 0;
}

/* @data points to the delivery after this one, or to NULL. */
static gboolean
is_delivery (const LgJobRecord *outline, gpointer data)
{
  LgResult **later = data;

  if (outline->committed_by != 0
      || (*later != NULL && read_the_same_files (outline->result, *later)))
    return FALSE;
  g_clear_pointer (later, lg_result_unref);
  *later = lg_result_ref (outline->result);
  return TRUE;
}

static void
list_deliveries (GArray *deliveries, const GPtrArray *history)
{
  for (guint i = history->len; i-- > 0;)
    {
      LgResult *result = ((const LgJobRecord *) history->pdata[i])->result;
      LgRowCounts rows = lg_result_sum_rows (result);
      LgScoredDelivery delivery = { lg_result_ref (result), rows.read, rows.rejected,
                                    (double) rows.rejected / (double) MAX (rows.read, 1),
                                    lg_result_count_surprises (result) };

      g_array_append_val (deliveries, delivery);
    }
}

static LgScoredRule *
ensure_rule (LgScorecard *scorecard, const char *table, const LgRuleResult *found)
{
  GArray *rules = scorecard->rules;
  guint i = 0;

  while (i < rules->len
         && !(g_str_equal (g_array_index (rules, LgScoredRule, i).code, found->code)
              && g_str_equal (g_array_index (rules, LgScoredRule, i).table, table)))
    i++;
  if (i == rules->len)
    g_array_append_vals (rules,
                         &(LgScoredRule){ g_strdup (table), g_strdup (found->code),
                                          g_strdup (lg_rule_result_get_title (found)), 0,
                                          g_new0 (gint64, scorecard->deliveries->len) },
                         1);
  return &g_array_index (rules, LgScoredRule, i);
}

static void
count_findings (LgScorecard *scorecard, guint place, const LgTableResult *table)
{
  for (guint i = 0; i < table->rules->len; i++)
    {
      const LgRuleResult *found = table->rules->pdata[i];
      LgScoredRule *rule = found->count > 0 ? ensure_rule (scorecard, table->name, found) : NULL;

      if (rule == NULL)
        continue;
      rule->counts[place] = found->count;
      rule->total += found->count;
    }
}

static int
compare_totals (gconstpointer a, gconstpointer b)
{
  gint64 left = ((const LgScoredRule *) a)->total, right = ((const LgScoredRule *) b)->total;

  return (left < right) - (left > right);
}

LgScorecard *
lg_scorecard_load (LgProject *project, const char *source, guint limit, GError **error)
{
  g_autoptr (LgResult) later = NULL;
  const LgJobQuery query = {
    .source = source,
    .lacks_source = source == NULL,
    .actions = ~(1U << LG_ACTION_VALIDATE | 1U << LG_ACTION_EDIT),
    .filter = is_delivery,
    .filter_data = &later,
    .limit = limit,
  };
  g_autoptr (GPtrArray) history = lg_history_find (project, &query, error);
  LgScorecard *scorecard;

  if (history == NULL)
    return NULL;
  scorecard = g_new0 (LgScorecard, 1);
  scorecard->deliveries = g_array_new (FALSE, FALSE, sizeof (LgScoredDelivery));
  scorecard->rules = g_array_new (FALSE, FALSE, sizeof (LgScoredRule));
  g_array_set_clear_func (scorecard->deliveries, clear_delivery);
  g_array_set_clear_func (scorecard->rules, clear_rule);
  list_deliveries (scorecard->deliveries, history);

  /* From the latest back, so that a rule has its latest name. */
  for (guint i = scorecard->deliveries->len; i-- > 0;)
    {
      const LgScoredDelivery *delivery =
          &g_array_index (scorecard->deliveries, LgScoredDelivery, i);

      scorecard->read += delivery->read;
      scorecard->rejected += delivery->rejected;
      scorecard->n_surprises += delivery->n_surprises;
      for (guint t = 0; t < delivery->result->tables->len; t++)
        count_findings (scorecard, i, delivery->result->tables->pdata[t]);
    }
  g_array_sort (scorecard->rules, compare_totals);
  return scorecard;
}
