#include "views/profile/lg-profile-pages.h"

#include <glib/gi18n-lib.h>
#include <locale.h>
#include <math.h>

#include "core/lg-job-words.h"
#include "widgets/charts/lg-pair-chart.h"
#include "widgets/lg-basics.h"

#define UNKNOWN "–"
#define LABEL_CHARS 30
#define MOST_GROUPED_DIGITS 18

/* A table whose lines have a name, bars, this time, last time and the change. */
typedef struct
{
  GtkGrid *grid;
  int n_lines;
  gboolean has_last;
  GtkSizeGroup *widths[4]; /* of all but the bars, over the page's tables */
  GtkBox *page;
} Sheet;

static void
sheet_init (Sheet *sheet, const LgDeliveryProfile *profile, const char *title, const char *note)
{
  *sheet = (Sheet){ .has_last = profile->last_label != NULL };
  sheet->page = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4,
                              "css-classes", (const char *[]){ "profile-page", NULL }, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (sheet->widths); i++)
    sheet->widths[i] = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  gtk_box_append (sheet->page, lg_wrapping_label_new (title, "title-4"));
  if (note != NULL)
    gtk_box_append (sheet->page, lg_wrapping_label_new (note, "note"));
}

static GtkWidget *
sheet_finish (Sheet *sheet)
{
  for (gsize i = 0; i < G_N_ELEMENTS (sheet->widths); i++)
    g_object_unref (sheet->widths[i]);
  return GTK_WIDGET (sheet->page);
}

static void
put (Sheet *sheet, guint place, GtkWidget *cell)
{
  gtk_size_group_add_widget (sheet->widths[place], cell);
  gtk_grid_attach (sheet->grid, cell, place > 0 ? (int) place + 1 : 0, sheet->n_lines, 1, 1);
}

static GtkWidget *
cell_new (const char *text, float xalign, const char *css_class)
{
  GtkWidget *label = lg_label_new (text != NULL ? text : UNKNOWN, css_class);

  g_object_set (label, "xalign", xalign, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars",
                LABEL_CHARS, "single-line-mode", TRUE, "tooltip-text", text, NULL);
  return label;
}

static void
begin_table (Sheet *sheet, const char *title, gboolean has_changes)
{
  const char *const times[] = { _ ("This time"), _ ("Last time") };

  sheet->grid =
      g_object_new (GTK_TYPE_GRID, "column-spacing", 16, "row-spacing", 4, "margin-top", 10, NULL);
  sheet->n_lines = 0;
  gtk_box_append (sheet->page, GTK_WIDGET (sheet->grid));
  gtk_grid_attach (sheet->grid,
                   g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "hexpand", TRUE,
                                 "ellipsize", PANGO_ELLIPSIZE_END, "css-classes",
                                 (const char *[]){ "heading", NULL }, NULL),
                   0, 0, 2, 1);
  for (guint time = 0; time <= (guint) sheet->has_last; time++)
    put (sheet, 1 + time, lg_time_legend_new (time, times[time]));
  if (sheet->has_last)
    put (sheet, 3, cell_new (has_changes ? _ ("Change") : "", 1, "note"));
  sheet->n_lines++;
}

/* @texts are this time's and last time's, either of which may be NULL. So may the rest. */
static void
add_line (Sheet *sheet, const char *name, char *const *texts, const char *change,
          const double *lengths)
{
  put (sheet, 0, cell_new (name, 0, NULL));
  gtk_grid_attach (sheet->grid,
                   lengths != NULL ? lg_bar_pair_new (lengths)
                                   : g_object_new (ADW_TYPE_BIN, "hexpand", TRUE, NULL),
                   1, sheet->n_lines, 1, 1);
  put (sheet, 1, cell_new (texts[LG_THIS_TIME], 1, "numeric"));
  if (sheet->has_last)
    put (sheet, 2, cell_new (texts[LG_LAST_TIME], 1, "numeric"));
  if (sheet->has_last && change != NULL)
    put (sheet, 3, cell_new (change, 1, "numeric"));
  sheet->n_lines++;
}

/* Returns: (transfer full) (nullable): "+45%" */
static char *
dup_change (double now, double last)
{
  g_autofree char *share = NULL;

  if (!isfinite (now) || !isfinite (last) || now == last)
    return NULL;
  if (last == 0)
    return g_strdup (C_ ("change", "new"));
  share = lg_unit_format (LG_UNIT_NUMBER, round (1000 * fabs ((now - last) / last)) / 10);
  return g_strconcat (now > last ? "+" : "−", share, "%", NULL);
}

/* Returns: (transfer full): the canonical @number (nullable) as the locale groups it, exactly. */
static char *
dup_grouped (const char *number)
{
  const char *digits = number != NULL ? number + (*number == '-') : "";
  gsize n_digits = strspn (digits, "0123456789");
  gboolean has_fraction = digits[n_digits] == '.';
  g_autofree char *whole = NULL;

  if (n_digits == 0 || n_digits > MOST_GROUPED_DIGITS)
    return g_strdup (number);
  whole = lg_count_format (g_ascii_strtoll (digits, NULL, 10));
  return g_strconcat (digits > number ? "-" : "", whole,
                      has_fraction ? localeconv ()->decimal_point : "",
                      digits + n_digits + has_fraction, NULL);
}

/* @numbers are canonical, or NULL. */
static void
add_numbers (Sheet *sheet, const char *name, char *const *numbers, const double *lengths)
{
  g_autofree char *now = dup_grouped (numbers[LG_THIS_TIME]);
  g_autofree char *last = dup_grouped (numbers[LG_LAST_TIME]);
  g_autofree char *change = now != NULL && last != NULL
                                ? dup_change (g_ascii_strtod (numbers[LG_THIS_TIME], NULL),
                                              g_ascii_strtod (numbers[LG_LAST_TIME], NULL))
                                : NULL;

  if (now != NULL || last != NULL)
    add_line (sheet, name, (char *[]){ now, last }, change, lengths);
}

static void
add_counts (Sheet *sheet, const char *name, const gint64 *counts, const gboolean *known)
{
  g_autofree char *now = g_strdup_printf ("%" G_GINT64_FORMAT, counts[LG_THIS_TIME]);
  g_autofree char *last = g_strdup_printf ("%" G_GINT64_FORMAT, counts[LG_LAST_TIME]);

  add_numbers (sheet, name,
               (char *[]){ known[LG_THIS_TIME] ? now : NULL, known[LG_LAST_TIME] ? last : NULL },
               NULL);
}

/* Each summed column has a scale of its own. */
static double
find_largest_total (const GArray *moves, const char *summed)
{
  double largest = 0;

  for (guint i = 0; i < moves->len; i++)
    {
      const LgGroupMove *move = &g_array_index (moves, LgGroupMove, i);

      for (guint time = 0; time < LG_N_TIMES && g_str_equal (move->summed, summed); time++)
        largest = fmax (largest, fabs (move->totals[time]));
    }
  return largest;
}

static void
add_move (Sheet *sheet, const LgGroupMove *move, double largest)
{
  g_autofree char *name =
      g_strdup_printf ("%s: %s", move->column, move->value != NULL ? move->value : _ ("(empty)"));
  char numbers[LG_N_TIMES][G_ASCII_DTOSTR_BUF_SIZE];
  double lengths[LG_N_TIMES];

  for (guint time = 0; time < LG_N_TIMES; time++)
    {
      g_ascii_formatd (numbers[time], sizeof numbers[time], largest < 1e15 ? "%.2f" : "%g",
                       move->totals[time]);
      lengths[time] = fabs (move->totals[time]) / largest;
    }
  add_numbers (sheet, name, (char *[]){ numbers[LG_THIS_TIME], numbers[LG_LAST_TIME] }, lengths);
}

/* A table for each summed column, in the order of their greatest moves. */
static void
add_moves (Sheet *sheet, const GArray *moves)
{
  g_autoptr (GHashTable) done = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint first = 0; first < moves->len; first++)
    {
      char *summed = g_array_index (moves, LgGroupMove, first).summed;
      g_autofree char *title = sheet->has_last
                                   ? g_strdup_printf (_ ("Where “%s” moved most"), summed)
                                   : g_strdup_printf (_ ("Largest totals of “%s”"), summed);

      if (!g_hash_table_add (done, summed))
        continue;
      begin_table (sheet, title, TRUE);
      for (guint i = first; i < moves->len; i++)
        if (g_str_equal (g_array_index (moves, LgGroupMove, i).summed, summed))
          add_move (sheet, &g_array_index (moves, LgGroupMove, i),
                    find_largest_total (moves, summed));
    }
}

GtkWidget *
lg_profile_overview_new (const LgDeliveryProfile *profile)
{
  g_autofree char *last = lg_delivery_dup_title (profile->last_job, profile->last_label);
  g_autofree char *note =
      profile->last_label != NULL
          ? g_strdup_printf (_ ("Last time is “%s”. Rejected rows count too."), last)
          : g_strdup (_ ("There is no earlier delivery to compare with."));
  Sheet sheet;

  sheet_init (&sheet, profile, _ ("Overview"), note);
  begin_table (&sheet, _ ("Totals"), TRUE);
  add_counts (&sheet, _ ("Rows"), profile->rows, (gboolean[]){ TRUE, sheet.has_last });
  for (guint i = 0; i < profile->columns->len; i++)
    {
      const LgColumnComparison *column = profile->columns->pdata[i];
      g_autofree char *name = g_strdup_printf (_ ("Sum of “%s”"), column->name);

      add_numbers (&sheet, name, column->sum, NULL);
    }
  add_moves (&sheet, profile->moves);
  return sheet_finish (&sheet);
}

static void
add_commonest (Sheet *sheet, const GArray *pairs)
{
  double most = 0;

  for (guint i = 0; i < pairs->len; i++)
    for (guint time = 0; time < LG_N_TIMES; time++)
      most = fmax (most, g_array_index (pairs, LgSharePair, i).shares[time]);
  begin_table (sheet, _ ("Commonest values"), FALSE);
  for (guint i = 0; i < pairs->len; i++)
    {
      const LgSharePair *pair = &g_array_index (pairs, LgSharePair, i);
      double now = pair->shares[LG_THIS_TIME], last = pair->shares[LG_LAST_TIME];
      g_autofree char *now_text = isnan (now) ? NULL : lg_unit_format (LG_UNIT_SHARE, now);
      g_autofree char *last_text = isnan (last) ? NULL : lg_unit_format (LG_UNIT_SHARE, last);

      add_line (sheet, pair->label, (char *[]){ now_text, last_text }, NULL,
                (double[]){ now / most, last / most });
    }
}

static void
add_limit (Sheet *sheet, const char *name, LgType type, char *const *values)
{
  /* A whole number may be a year or a code, which separators would disguise. */
  char *(*spell) (const char *) = type == LG_TYPE_DECIMAL ? dup_grouped : g_strdup;
  g_autofree char *now = spell (values[LG_THIS_TIME]);
  g_autofree char *last = spell (values[LG_LAST_TIME]);

  if (now != NULL || last != NULL)
    add_line (sheet, name, (char *[]){ now, last }, NULL, NULL);
}

GtkWidget *
lg_profile_column_new (const LgDeliveryProfile *profile, const LgColumnComparison *column)
{
  Sheet sheet;

  sheet_init (&sheet, profile, column->name,
              !column->came[LG_THIS_TIME] ? _ ("The file does not have this column.")
              : profile->is_sampled ? _ ("The shares come from a sample. The figures are exact.")
                                    : NULL);
  if (column->came[LG_THIS_TIME] || column->came[LG_LAST_TIME])
    begin_table (&sheet, _ ("Figures"), TRUE);
  add_counts (&sheet, _ ("Empty cells"), column->n_empty, column->came);
  add_numbers (&sheet, _ ("Sum"), column->sum, NULL);
  add_limit (&sheet, _ ("Lowest"), column->type, column->min);
  add_limit (&sheet, _ ("Highest"), column->type, column->max);
  if (column->histogram->len > 0)
    {
      begin_table (&sheet, _ ("Histogram"), FALSE);
      gtk_box_append (sheet.page, lg_histogram_new (column->name, column->histogram));
    }
  if (column->commonest->len > 0)
    add_commonest (&sheet, column->commonest);
  return sheet_finish (&sheet);
}
