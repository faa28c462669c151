/* What is left of a value when its end is cut off. */
#include "lg-test-support.h"
#include "value/types/lg-spelling.h"

typedef struct
{
  LgType type;
  const char *written;
  const char *other; /* a value that is written whole, and is not the beginning of it */
  const char *format;
  const char *zone;
} Case;

static const Case cases[] = {
  { LG_TYPE_TEXT, "Ann Lee", "Anna" },
  { LG_TYPE_INTEGER, "12345", "13" },
  { LG_TYPE_INTEGER, "-0012345", "12" },
  { LG_TYPE_INTEGER, "1,234,000", "1.2e1" },
  { LG_TYPE_INTEGER, "12,34,567", "0" },
  { LG_TYPE_DECIMAL, "12.05", "1.2" },
  { LG_TYPE_DECIMAL, "0.05", "5" },
  { LG_TYPE_DECIMAL, "+1.234,56", "12,34" },
  { LG_TYPE_DECIMAL, "1 234,5", "1234.6" },
  { LG_TYPE_BOOLEAN, "TRUE", "no" },
  { LG_TYPE_DATE, "2024-01-15", "2024-01-01" },
  { LG_TYPE_DATE, "2024/1/15", "2024/1/5" },
  { LG_TYPE_DATE, "20240115", "20240116" },
  { LG_TYPE_DATE, "15 January 2024", "15 March 2024" },
  { LG_TYPE_DATE, "03/04/2024", "03/04/2023", "%d/%m/%Y" },
  { LG_TYPE_DATE, "03/04/99", "03/04/98", "%d/%m/%y" },
  { LG_TYPE_TIME, "9:30:45.25", "9:31" },
  { LG_TYPE_TIME, "9:30 PM", "9:30 AM" },
  { LG_TYPE_DATETIME, "2024-01-31 09:30:45", "2024-01-31 10:30:45" },
  { LG_TYPE_DATETIME, "1/31/2024 9:30:45 PM", "1/31/2024 9:30:45 AM" },
  { LG_TYPE_DATETIME, "2024-01-31T00:30:45+05:30", "2024-01-31T00:30:45+04:30" },
  { LG_TYPE_DATETIME, "31.07.2024 00:30:45", "31.07.2024 01:30", NULL, "Europe/Berlin" },
};

static void
test_every_cut_is_a_beginning_or_the_same_value (void)
{
  g_autoptr (LgArena) arena = lg_arena_new ();

  for (const Case *c = cases; c < cases + G_N_ELEMENTS (cases); c++)
    {
      g_autoptr (GTimeZone) zone = c->zone != NULL ? lg_time_zone_new (c->zone, NULL) : NULL;
      LgSpelling spelling = { c->type, c->format, 0, zone };
      LgCell written = lg_cell_from_string (c->written), whole;

      g_assert_cmpint (lg_spelling_parse (&spelling, written, arena, &whole), ==, LG_PROBLEM_NONE);
      for (guint32 len = 0; len <= written.len; len++)
        {
          LgCell cut = lg_text_trim ((LgCell){ written.text, len, 0 }), value;

          lg_spelling_parse (&spelling, cut, arena, &value);
          if (lg_spelling_is_beginning (&spelling, cut, whole, c->written, arena)
              == lg_cell_equal (value, whole))
            g_test_fail_printf ("“%.*s” of “%s”", (int) len, c->written, c->written);
        }
      if (lg_spelling_is_beginning (&spelling, lg_cell_from_string (c->other), whole, c->written,
                                    arena))
        g_test_fail_printf ("“%s” is no part of “%s”", c->other, c->written);
    }
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/beginning/every-cut", test_every_cut_is_a_beginning_or_the_same_value);
  return g_test_run ();
}
