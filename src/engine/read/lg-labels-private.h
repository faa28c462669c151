/* The words and signs by which exporters mark the rows that are no records. All cells are trimmed.
 */
#pragma once

#include "value/lg-cell.h"

typedef enum
{
  LG_LABEL_NONE,
  LG_LABEL_FAINT,  /* North Total, but also Total Gas or Somme */
  LG_LABEL_PLAIN,  /* Total, which a supplier may be called */
  LG_LABEL_STRONG, /* Subtotal, which nothing else is called */
} LgLabel;

LgLabel lg_cell_get_totals_label (LgCell cell);

/* Tells by a cell's first and last bytes that it is no label and no sign, which nearly all are. */
#define LG_LABEL_SLOT_BITS 13

typedef struct
{
  guint8 starts[1u << LG_LABEL_SLOT_BITS];
  guint8 ends[1u << LG_LABEL_SLOT_BITS];
  guint8 signs[256];   /* first bytes of rules, counts and comments */
  guint8 letters[256]; /* first bytes of labels of three bytes */
} LgLabelFilter;

const LgLabelFilter *lg_label_filter_get (void);

/* Four bytes set two bits of one slot, so that few other cells pass for a label by chance. */
typedef struct
{
  guint slot;
  guint8 bits;
} LgLabelMark;

static inline LgLabelMark
lg_label_mark (const char *four_bytes)
{
  guint32 word;
  guint64 hash;

  memcpy (&word, four_bytes, sizeof word);
  hash = (word | 0x20202020u) * G_GUINT64_CONSTANT (0x9E3779B97F4A7C15);
  return (LgLabelMark){ (guint) (hash >> (64 - LG_LABEL_SLOT_BITS)),
                        (guint8) (1u << (hash >> 40 & 7) | 1u << (hash >> 43 & 7)) };
}

static inline gboolean
lg_label_is_marked (const guint8 *slots, const char *four_bytes)
{
  LgLabelMark mark = lg_label_mark (four_bytes);

  return G_UNLIKELY (slots[mark.slot] != 0) && (slots[mark.slot] & mark.bits) == mark.bits;
}

static inline gboolean
lg_label_may_start (const LgLabelFilter *filter, LgCell cell)
{
  return cell.len >= 4 ? lg_label_is_marked (filter->starts, cell.text)
                       : cell.len == 3 && filter->letters[(guchar) cell.text[0]];
}

/* @cell is not empty. */
static inline gboolean
lg_label_may_be_in (const LgLabelFilter *filter, LgCell cell)
{
  return filter->signs[(guchar) cell.text[0]] | lg_label_may_start (filter, cell)
         | (cell.len >= 4 && lg_label_is_marked (filter->ends, cell.text + cell.len - 4));
}

/* Whether it only takes the place of an empty cell in a row of totals: ***, “all”, “3 items”. */
gboolean lg_cell_is_filler (LgCell cell);

/* Whether it stands for a missing value: NA, ?, #DIV/0!, “unknown”. */
gboolean lg_cell_is_stand_in (LgCell cell);

/* Whether the cells draw a line, as SQL shells do below the header. */
gboolean lg_cells_are_rule (const LgCell *cells, guint n_cells);

/* Whether it is a SQL shell's “(3 rows affected)”. */
gboolean lg_cell_read_row_count (LgCell cell, guint64 *count);

/* Whether it starts with #, // or “-- ”, and is neither #1001 nor #N/A. */
gboolean lg_cell_starts_comment (LgCell cell);

/* Whether it starts as notes below a table do: “Source:”, “Printed on”, “* estimated”. */
gboolean lg_cell_starts_note (LgCell cell);

/* Whether it has a word such as “report”. */
gboolean lg_cell_has_title_word (LgCell cell);

/* Whether it ends in a word that often names a column: “name”, “Product code”. */
gboolean lg_cell_has_column_word (LgCell cell);

/* Whether one word is rather a part of a sentence than a name: “by”, “Source:”. */
gboolean lg_cell_is_of_prose (LgCell word);

/* Whether it labels totals if it starts a row, as SAP's stars and a pivot table's “All” do. */
gboolean lg_cell_may_mark_totals (LgCell cell);

/* Whether it is a currency's code or a bare unit, which totals have beside their figures. */
gboolean lg_cell_is_measure (LgCell cell);

/* Whether it is a unit: [pieces], (EUR), kg. */
gboolean lg_cell_is_unit (LgCell cell);
gboolean lg_cell_is_year (LgCell cell);
guint lg_cell_count_words (LgCell cell);
