/* What the notes say of how a column was read. */
#include "value/types/lg-moment-private.h"

#include <glib/gi18n-lib.h>

static char *
dup_usual_note (const LgSpelling *spelling, const char *column)
{
  if (lg_type_is_number (spelling->type))
    return g_strdup_printf (_ ("In “%s”, numbers such as 1,234 and 1.234 were read with “%c” as "
                               "the decimal mark, as the table says."),
                            column, spelling->usual_mark);
  if (spelling->usual_order == 'd')
    return g_strdup_printf (
        _ ("In “%s”, dates such as 03/04/2024 were read day first, as the table says."), column);
  return g_strdup_printf (
      _ ("In “%s”, dates such as 03/04/2024 were read month first, as the table says."), column);
}

static char *
dup_settled_note (const LgSpelling *spelling, const char *column)
{
  guint32 settled = spelling->settled;

  if (settled & LG_SETTLED_AS_USUAL)
    return dup_usual_note (spelling, column);
  if (settled & LG_SETTLED_DAY_FIRST)
    return g_strdup_printf (_ ("In “%s”, dates such as 03/04/2024 were read day first, as the "
                               "column’s other dates are."),
                            column);
  if (settled & LG_SETTLED_MONTH_FIRST)
    return g_strdup_printf (_ ("In “%s”, dates such as 03/04/2024 were read month first, as the "
                               "column’s other dates are."),
                            column);
  if (settled & LG_SETTLED_COMMA_GROUPS)
    return g_strdup_printf (_ ("In “%s”, the comma in numbers such as 1,234 was read as grouping "
                               "thousands, since the column’s other numbers have a decimal "
                               "point."),
                            column);
  if (settled & LG_SETTLED_COMMA_IS_MARK)
    return g_strdup_printf (_ ("In “%s”, the comma in numbers such as 1,234 was read as the "
                               "decimal mark, as in the column’s other numbers."),
                            column);
  return NULL;
}

char *
lg_spelling_dup_note (const LgSpelling *spelling, const char *column)
{
  g_autoptr (GPtrArray) notes = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  char *settled = dup_settled_note (spelling, column);

  if (settled != NULL)
    g_ptr_array_add (notes, settled);
  if (spelling->currency.name[0] != '\0')
    g_ptr_array_add (notes,
                     g_strdup_printf (_ ("In “%s”, amounts in %s were read as plain numbers."),
                                      column, spelling->currency.name));
  if (spelling->forms & LG_EVIDENCE_LEDGER_SIGNS)
    g_ptr_array_add (notes, g_strdup_printf (_ ("In “%s”, numbers such as (5) or 5- were read as "
                                                "negative."),
                                             column));
  if ((spelling->forms & LG_EVIDENCE_PERCENTAGES)
      && !(spelling->settled & LG_SETTLED_NO_PERCENTAGES))
    g_ptr_array_add (notes, g_strdup_printf (_ ("In “%s”, percentages were read as hundredths: "
                                                "8%% is 0.08."),
                                             column));
  if ((spelling->forms & LG_EVIDENCE_SHORT_YEARS) && spelling->earliest_year <= 0)
    {
      int latest = lg_spelling_get_latest_day (spelling) / 10000;

      g_ptr_array_add (notes, g_strdup_printf (_ ("In “%s”, two-digit years were read as lying "
                                                  "between %d and %d. The column’s "
                                                  "“earliest_year” chooses other years."),
                                               column, latest - 100, latest));
    }
  return notes->len > 0 ? g_strjoinv (" ", (char **) notes->pdata) : NULL;
}
