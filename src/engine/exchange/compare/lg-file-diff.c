#include "exchange/compare/lg-compare-private.h"

#include "value/types/lg-figures.h"

#include <glib/gi18n-lib.h>

static void
total_clear (gpointer data)
{
  LgTotalChange *total = data;

  g_free (total->column);
  g_free (total->earlier);
  g_free (total->later);
  g_free (total->difference);
}

LgFileDiff *
lg_file_diff_new (void)
{
  LgFileDiff *comparison = g_atomic_rc_box_new0 (LgFileDiff);

  comparison->notes = g_ptr_array_new_with_free_func (g_free);
  comparison->totals = g_array_new (FALSE, FALSE, sizeof (LgTotalChange));
  g_array_set_clear_func (comparison->totals, total_clear);
  return comparison;
}

static void
comparison_clear (gpointer data)
{
  LgFileDiff *comparison = data;

  g_clear_pointer (&comparison->result, lg_result_unref);
  g_ptr_array_unref (comparison->notes);
  g_array_unref (comparison->totals);
  lg_listing_unref (comparison->updates);
  g_free (comparison->difference_of);
}

LgFileDiff *
lg_file_diff_ref (LgFileDiff *comparison)
{
  return g_atomic_rc_box_acquire (comparison);
}

void
lg_file_diff_unref (LgFileDiff *comparison)
{
  g_atomic_rc_box_release_full (comparison, comparison_clear);
}

char *
lg_file_diff_dup_verdict (const LgFileDiff *comparison)
{
  const LgRowCounts *rows = &lg_file_diff_get_table (comparison)->rows;
  gint64 n_different = rows->added + rows->updated + rows->deleted;
  g_autofree char *count = lg_count_format_fixed (n_different);

  if (n_different > 0)
    return g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "%s row differs.", "%s rows differ.", n_different), count);
  return g_strdup (comparison->is_same ? _ ("The files have the same rows.")
                                       : _ ("What could be compared is the same."));
}

char *
lg_file_diff_dup_unchanged (const LgFileDiff *comparison)
{
  gint64 n_same = lg_file_diff_get_table (comparison)->rows.unchanged;
  g_autofree char *count = lg_count_format_fixed (n_same);

  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s row is the same in both.",
                                       "%s rows are the same in both.", n_same),
                          count);
}

char *
lg_total_change_describe (const LgTotalChange *total)
{
  if (g_str_equal (total->difference, "0"))
    return g_strdup_printf (_ ("Total of %s: %s in both"), total->column, total->later);
  return g_strdup_printf (_ ("Total of %s: %s → %s (%s%s)"), total->column, total->earlier,
                          total->later, total->difference[0] == '-' ? "" : "+", total->difference);
}
