#include "model/lg-column-spelling.h"

#include <glib/gi18n-lib.h>

const LgChoice lg_decimal_marks[] = {
  { "ask", N_ ("Worked out, or asked") },
  { ".", N_ ("Point: 1,234.5") },
  { ",", N_ ("Comma: 1.234,5") },
  { NULL },
};

int
lg_decimal_mark_to_choice (char mark)
{
  return mark != 0 ? lg_choice_find (lg_decimal_marks, (char[]){ mark, '\0' }) : 0;
}

char
lg_decimal_mark_from_choice (int choice)
{
  return choice > 0 ? lg_decimal_marks[choice].name[0] : '\0';
}

static const char orders[] = { [LG_DATE_ORDER_DAY_FIRST] = 'd', [LG_DATE_ORDER_MONTH_FIRST] = 'm' };

LgSpelling
lg_column_get_spelling (const LgColumn *column, const LgTable *table, gint64 now)
{
  return (LgSpelling){ column->type,
                       column->format,
                       column->decimal_mark,
                       .now = now,
                       .earliest_year = column->earliest_year,
                       .excel_days = column->excel_days,
                       .usual_order = orders[table->date_order],
                       .usual_mark = table->decimal_mark };
}

void
lg_column_take_reading (LgColumn *column, LgTable *table, const LgReading *reading)
{
  g_free (column->format);
  column->format = g_strdup (reading->format);
  column->decimal_mark = reading->decimal_mark;
  if (table->decimal_mark == 0)
    table->decimal_mark = reading->decimal_mark;
  for (gsize order = 0; order < sizeof orders && table->date_order == LG_DATE_ORDER_ASK; order++)
    if (orders[order] == reading->order)
      table->date_order = (LgDateOrder) order;
}
