/* A workbook's numbers and dates have no spelling. Written out as text they need their column's,
 * or 1.234 would come back as 1234 where the decimal mark is a comma. */
#include "job/stages/lg-stages-private.h"

static LgCell
respell_moment (const char *format, LgCell cell, LgArena *arena)
{
  g_autofree char *spelled = strstr (format, "%z") == NULL
                                 ? lg_spelling_dup_formatted (lg_arena_string (arena, cell), format)
                                 : NULL;

  return spelled != NULL ? lg_arena_copy (arena, spelled, strlen (spelled)) : cell;
}

static LgCell
respell (const LgSpelling *column, LgCell cell, LgArena *arena)
{
  LgSpelling stated = lg_spelling_for_values (column), *spelling = &stated;
  LgCell spelled = cell, before, after;

  stated.format = column->format;
  stated.zone = column->zone;
  if (lg_type_is_number (column->type))
    stated.decimal_mark = column->decimal_mark != 0 ? column->decimal_mark : column->usual_mark;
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
          && (spelling->format != NULL || spelling->decimal_mark != 0 || spelling->usual_mark != 0))
        cells[header] = respell (spelling, cells[header], batch->arena);
    }
}
