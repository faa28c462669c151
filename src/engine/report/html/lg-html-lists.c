/* The lists of the first page. It has only so much room, so the longest are cut short there, and
 * come again in full among the details. */
#include <glib/gi18n-lib.h>

#include "report/html/lg-html-private.h"
#include "report/lg-markup-private.h"
#include "report/lg-summary.h"
#include "value/lg-shortened.h"
#include "value/types/lg-figures.h"

/* Of all the lists together. */
#define FIRST_PAGE_LINES 18
#define FIRST_PAGE_CHARACTERS 220

typedef struct
{
  char *cells[3]; /* plain text; those past the list's last column are NULL */
  gint64 weight;  /* the heaviest come first */
} Line;

typedef struct
{
  const char *title; /* marked with N_(), as the columns are */
  const char *class;
  const char *columns[2]; /* after the first, which the title heads */
  void (*fill) (GArray *lines, const LgTableResult *table);
} List;

static void
clear_line (gpointer data)
{
  Line *line = data;

  for (gsize i = 0; i < G_N_ELEMENTS (line->cells); i++)
    g_free (line->cells[i]);
}

/* Takes the cells. */
static void
add_line (GArray *lines, gint64 weight, char *first, char *second, char *third)
{
  g_array_append_vals (lines, &(Line){ { first, second, third }, weight }, 1);
}

static void
fill_sums (GArray *lines, const LgTableResult *table)
{
  for (guint i = 0; i < table->sums->len; i++)
    {
      const LgColumnSum *sum = table->sums->pdata[i];

      add_line (lines, 0, g_strdup (sum->column), g_strdup (sum->accepted),
                g_strdup (sum->rejected));
    }
}

static void
fill_surprises (GArray *lines, const LgTableResult *table)
{
  for (guint i = 0; i < table->surprises->len; i++)
    add_line (lines, 0, g_strdup (((const LgSurprise *) table->surprises->pdata[i])->message), NULL,
              NULL);
}

static void
fill_broken_rules (GArray *lines, const LgTableResult *table)
{
  for (guint i = 0; i < table->rules->len; i++)
    {
      const LgRuleResult *rule = table->rules->pdata[i];

      if (lg_summary_has_findings (rule) && !rule->overridden)
        add_line (lines, rule->failed_job ? G_MAXINT64 : rule->count,
                  g_strdup (lg_rule_result_get_title (rule)),
                  g_strdup (lg_summary_get_consequence (rule)),
                  lg_count_format_fixed (rule->count));
    }
}

static void
fill_fixes (GArray *lines, const LgTableResult *table)
{
  for (guint i = 0; i < table->fixes->len; i++)
    {
      const LgFixResult *fix = table->fixes->pdata[i];

      if (fix->count > 0)
        add_line (lines, fix->count, g_strdup (fix->description),
                  lg_count_format_fixed (fix->count), NULL);
    }
}

/* Returns: (transfer full): for each waiver's code, the value that all its findings have, or NULL.
 */
static GHashTable *
find_waived_values (const LgTableResult *table)
{
  GHashTable *values = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  guint32 size = table->waivers->len > 0 && table->findings != NULL
                     ? lg_finding_list_get_size (table->findings)
                     : 0;

  for (guint32 i = 0; i < size; i++)
    {
      LgFinding finding;
      gpointer value;

      lg_finding_list_get (table->findings, i, &finding);
      if (finding.waiver == NULL)
        continue;
      if (!g_hash_table_lookup_extended (values, finding.waiver, NULL, &value))
        g_hash_table_insert (values, g_strdup (finding.waiver), g_strdup (finding.value));
      else if (value != NULL && g_strcmp0 (value, finding.value) != 0)
        g_hash_table_insert (values, g_strdup (finding.waiver), NULL);
    }
  return values;
}

static void
fill_waivers (GArray *lines, const LgTableResult *table)
{
  g_autoptr (GHashTable) values = find_waived_values (table);

  for (guint i = 0; i < table->waivers->len; i++)
    {
      const LgWaiverUse *use = table->waivers->pdata[i];
      const LgRuleResult *rule = lg_table_result_find_rule (table, use->rule);
      const char *value = g_hash_table_lookup (values, use->code);
      g_autofree char *quoted = value != NULL ? g_strdup_printf (_ ("“%s”"), value) : NULL;

      if (use->count > 0)
        add_line (lines, use->count,
                  g_strjoin (": ", rule != NULL ? lg_rule_result_get_title (rule) : use->rule,
                             quoted, NULL),
                  use->until != NULL
                      /* Translators: a waiver's reason, then its last day. */
                      ? g_strdup_printf (_ ("%s (until %s)"), use->reason, use->until)
                      : g_strdup (use->reason),
                  lg_count_format_fixed (use->count));
    }
}

static const List lists[] = {
  { N_ ("Surprises"), "surprises warning", { NULL }, fill_surprises },
  { N_ ("Sums"), "sums", { N_ ("Accepted"), N_ ("Rejected") }, fill_sums },
  { N_ ("Rules that were broken"),
    "counted",
    { N_ ("Consequence"), N_ ("Findings") },
    fill_broken_rules },
  { N_ ("Fixes"), "counted", { N_ ("Cells") }, fill_fixes },
  { N_ ("Waivers"), "counted", { N_ ("Reason"), N_ ("Findings") }, fill_waivers },
};

static int
compare_weights (gconstpointer a, gconstpointer b)
{
  gint64 left = ((const Line *) a)->weight, right = ((const Line *) b)->weight;

  return (left < right) - (left > right);
}

static GArray *
list_lines (const List *list, const LgTableResult *table)
{
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (Line));

  g_array_set_clear_func (lines, clear_line);
  list->fill (lines, table);
  g_array_sort (lines, compare_weights);
  return lines;
}

/* Returns: how many lines a list may have, so that short ones leave their room to the others. */
static guint
share_room (GArray *const *all)
{
  for (guint share = FIRST_PAGE_LINES;; share--)
    {
      guint total = 0;

      for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
        total += MIN (all[i]->len, share);
      if (total <= FIRST_PAGE_LINES)
        return share;
    }
}

static gboolean
is_cut_short (const GArray *lines, guint share)
{
  for (guint i = 0; i < lines->len; i++)
    {
      const Line *line = &g_array_index (lines, Line, i);

      for (gsize c = 0; c < G_N_ELEMENTS (line->cells) && line->cells[c] != NULL; c++)
        if (g_utf8_strlen (line->cells[c], -1) > FIRST_PAGE_CHARACTERS)
          return TRUE;
    }
  return lines->len > share;
}

static void
append_line (GString *out, const Line *line, gboolean is_whole)
{
  g_string_append (out, "<tr>");
  for (gsize i = 0; i < G_N_ELEMENTS (line->cells) && line->cells[i] != NULL; i++)
    {
      g_autofree char *shown =
          is_whole ? NULL : lg_dup_shown (line->cells[i], FIRST_PAGE_CHARACTERS);

      lg_markup_append_format (out, "<td>%s</td>", is_whole ? line->cells[i] : shown);
    }
  g_string_append (out, "</tr>\n");
}

/* With a @share of 0 it is whole. */
static void
append_list (GString *out, const List *list, const GArray *lines, guint share)
{
  guint n_shown = share > 0 ? MIN (lines->len, share) : lines->len;
  g_autofree char *count = lg_count_format_fixed (lines->len - n_shown);
  g_autofree char *more =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "and %s more, among the details",
                                    "and %s more, among the details", lines->len - n_shown),
                       count);

  if (lines->len == 0)
    return;
  lg_markup_append_format (out, "<table class=\"list %s\"><tr><th>%s</th>", list->class,
                           _ (list->title));
  for (gsize i = 0; i < G_N_ELEMENTS (list->columns) && list->columns[i] != NULL; i++)
    lg_markup_append_format (out, "<th>%s</th>", _ (list->columns[i]));
  g_string_append (out, "</tr>\n");
  for (guint i = 0; i < n_shown; i++)
    append_line (out, &g_array_index (lines, Line, i), share == 0);
  g_string_append (out, "</table>\n");
  if (n_shown < lines->len)
    lg_markup_append_format (out, "<p class=\"faint\">%s</p>\n", more);
}

static void
append_lists (GString *out, const LgTableResult *table, gboolean is_first_page)
{
  GArray *all[G_N_ELEMENTS (lists)];
  guint share;

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    all[i] = list_lines (&lists[i], table);
  share = share_room (all);
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    {
      if (is_first_page || is_cut_short (all[i], share))
        append_list (out, &lists[i], all[i], is_first_page ? share : 0);
      g_array_unref (all[i]);
    }
}

void
lg_html_append_short_lists (GString *out, const LgTableResult *table)
{
  append_lists (out, table, TRUE);
}

void
lg_html_append_long_lists (GString *out, const LgTableResult *table)
{
  append_lists (out, table, FALSE);
}
