/* A workbook's numbers and dates have no spelling. Written out as text they need their column's,
 * or 1.234 would come back as 1234 where the decimal mark is a comma. */
#include "job/stages/lg-stages-private.h"

#include <locale.h>
#include <time.h>

static LgCell
respell_moment (const char *format, LgCell cell, LgArena *arena)
{
  const char *text = lg_arena_string (arena, cell);
  g_autoptr (GString) pattern = g_string_new (format);
  struct tm moment = { .tm_mday = 1 };
  const char *rest = strptime (text, "%Y-%m-%d", &moment);
  locale_t plain;
  char spelled[256];
  gsize length;

  if (rest == NULL || *rest == 'T')
    rest = strptime (rest != NULL ? rest + 1 : text, "%H:%M:%S", &moment);
  if (rest == NULL || strstr (format, "%z") != NULL
      || (*rest == '.' && strstr (format, "%f") == NULL))
    return cell;
  g_string_replace (pattern, "%f", *rest == '.' ? rest + 1 : "0", 0);
  plain = newlocale (LC_ALL_MASK, "C", NULL);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
  length = strftime_l (spelled, sizeof spelled, pattern->str, &moment, plain);
#pragma GCC diagnostic pop
  freelocale (plain);
  return length > 0 ? lg_arena_copy (arena, spelled, length) : cell;
}

static LgCell
respell (const LgSpelling *spelling, LgCell cell, LgArena *arena)
{
  LgCell spelled = cell, before, after;

  if (spelling->decimal_mark == ',')
    {
      spelled = lg_arena_copy (arena, cell.text, cell.len);
      g_strdelimit ((char *) spelled.text, ".", ',');
    }
  else if (spelling->format != NULL)
    spelled = respell_moment (spelling->format, cell, arena);

  /* A spelling that loses part of the value must not be written. */
  spelled.flags = 0;
  if (lg_spelling_parse (spelling, cell, arena, &before) != LG_PROBLEM_NONE
      || lg_spelling_parse (spelling, spelled, arena, &after) != LG_PROBLEM_NONE
      || !lg_cell_equal (before, after))
    return cell;
  return spelled;
}

void
lg_load_respell (const LgLoad *load, const LgBatch *batch, guint row, LgCell *cells)
{
  for (guint header = 0; header < batch->n_columns; header++)
    cells[header] = lg_batch_column (batch, header)[row];
  for (guint column = 0; column < load->n_columns; column++)
    {
      const LgSpelling *spelling = &load->binding.spellings[column];
      int header = load->binding.header_of[column];
      LgCell value;

      if (header >= 0 && (cells[header].flags & LG_CELL_MASKED)
          && lg_spelling_parse (spelling, cells[header], batch->arena, &value) == LG_PROBLEM_NONE)
        cells[header] =
            (LgCell){ value.text, value.len, spelling->type != LG_TYPE_TEXT ? LG_CELL_NATIVE : 0 };
      if (header >= 0 && (cells[header].flags & LG_CELL_NATIVE) && cells[header].text != NULL
          && (spelling->format != NULL || spelling->decimal_mark != 0))
        cells[header] = respell (spelling, cells[header], batch->arena);
    }
}
