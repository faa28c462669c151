/* A survey of an extract: exact counts, and a sample of its rows. The sample is the rows whose hash
 * is under a limit, which is halved while they are too many. It ends the same in whatever batches
 * the rows come, and by hashing keys it draws the same rows from every delivery. */
#include "job/stages/lg-noticing-private.h"

#include <xxhash.h>

#include "value/lg-sketch.h"

#define MOST_SAMPLED_ROWS 8192u
#define FEWEST_SAMPLED_ROWS 1024u
#define MOST_SAMPLED_CELLS 80000u
#define MOST_HALVINGS 63
#define DISTINCT_SLOTS 16384

typedef struct
{
  guint64 hash;
  guint32 place; /* in the survey's rows, or in the batch */
} Drawn;

struct _LgSurvey
{
  LgLoad *load;
  gboolean has_keys;
  guint capacity;
  gint n_halvings; /* atomic: scanners may see an earlier one, and draw too many */
  LgRowList *rows; /* all that were ever drawn */
  GArray *drawn;   /* Drawn: those that still are */
  gint64 n_records, n_whole;
  gint64 *n_nulls; /* per column */
  guint64 fingerprint;
  LgDistinct records; /* if it has no keys */
  LgSurveyDetails *details;
};

struct _LgSurveyed
{
  guint64 *hashes; /* of each record; 0 if it is broken */
  guint *n_nulls;
  Drawn *drawn;
  LgCell *packed;
  guint n_drawn;
  gpointer details;
};

LgSurvey *
lg_survey_new (LgLoad *load, gboolean in_detail)
{
  LgSurvey *survey = g_new0 (LgSurvey, 1);

  survey->load = load;
  survey->has_keys = load->binding.has_keys;
  survey->capacity =
      CLAMP (MOST_SAMPLED_CELLS / MAX (load->n_columns, 1), FEWEST_SAMPLED_ROWS, MOST_SAMPLED_ROWS);
  survey->rows = lg_row_list_new (load->n_columns);
  survey->drawn = g_array_new (FALSE, FALSE, sizeof (Drawn));
  survey->n_nulls = g_new0 (gint64, load->n_columns);
  survey->records.max_slots = DISTINCT_SLOTS;
  survey->details = in_detail ? lg_survey_details_new (load) : NULL;
  return survey;
}

void
lg_survey_free (LgSurvey *survey)
{
  lg_row_list_unref (survey->rows);
  g_array_unref (survey->drawn);
  g_free (survey->n_nulls);
  lg_distinct_clear (&survey->records);
  g_clear_pointer (&survey->details, lg_survey_details_free);
  g_free (survey);
}

static guint64
hash_cell (LgCell cell, guint64 seed)
{
  return XXH3_64bits_withSeed (cell.text, cell.len, seed + 1);
}

static guint64
hash_record (const LgBatch *batch, guint row)
{
  LgCell text = batch->records[row].text;
  guint64 hash = 0;

  if (text.text != NULL)
    return XXH3_64bits (text.text, text.len) | 1;
  for (guint column = 0; column < batch->n_columns; column++)
    hash = hash_cell (lg_batch_column (batch, column)[row], hash);
  return hash | 1;
}

static void
draw (LgSurveyed *seen, LgScanner *scanner, guint row, guint64 hash)
{
  const LgValues *rows = &scanner->rows;
  guint n_columns = scanner->load->n_columns;
  char *packed;

  for (guint column = 0; column < n_columns; column++)
    scanner->cells[column] =
        scanner->load->binding.brought[column] && rows->texts[column][row].text != NULL
            ? rows->values[column][row]
            : LG_CELL_NULL;
  packed = lg_arena_alloc (rows->arena, lg_row_measure (scanner->cells, n_columns));
  seen->packed[seen->n_drawn] =
      (LgCell){ packed, (guint32) lg_row_pack (scanner->cells, n_columns, packed), 0 };
  seen->drawn[seen->n_drawn++] = (Drawn){ hash, row };
}

static guint
count_nulls (const LgCell *cells, guint n_rows)
{
  guint n_nulls = 0;

  for (guint row = 0; row < n_rows; row++)
    n_nulls += cells[row].text == NULL;
  return n_nulls;
}

void
lg_survey_see (const LgSurvey *survey, LgScanner *scanner)
{
  const LgLoad *load = survey->load;
  const LgValues *rows = &scanner->rows;
  guint64 limit = G_MAXUINT64 >> g_atomic_int_get (&survey->n_halvings);
  LgSurveyed *seen = scanner->surveyed = lg_arena_array (rows->arena, LgSurveyed, 1);

  *seen = (LgSurveyed){ lg_arena_array (rows->arena, guint64, rows->n_rows),
                        lg_arena_array (rows->arena, guint, load->n_columns),
                        lg_arena_array (rows->arena, Drawn, rows->n_rows),
                        lg_arena_array (rows->arena, LgCell, rows->n_rows) };
  for (guint column = 0; column < load->n_columns; column++)
    seen->n_nulls[column] =
        load->binding.brought[column] ? count_nulls (rows->texts[column], rows->n_rows) : 0;
  for (guint row = 0; row < rows->n_rows; row++)
    {
      guint32 index = scanner->batch->first_index + row;
      LgCell key = scanner->keys[row];
      guint64 hash;

      if (G_UNLIKELY (scanner->flags[row] & LG_ROW_BROKEN))
        {
          seen->hashes[row] = 0;
          for (guint column = 0; column < load->n_columns; column++)
            seen->n_nulls[column] -=
                load->binding.brought[column] && rows->texts[column][row].text == NULL;
          continue;
        }
      seen->hashes[row] = hash_record (scanner->batch, row);
      hash =
          key.text != NULL ? XXH3_64bits (key.text, key.len) : XXH3_64bits (&index, sizeof index);
      if (hash <= limit)
        draw (seen, scanner, row, hash);
    }
  if (survey->details != NULL)
    seen->details = lg_survey_details_see (survey->details, scanner);
}

static void
halve (LgSurvey *survey)
{
  guint64 limit = G_MAXUINT64 >> (g_atomic_int_add (&survey->n_halvings, 1) + 1);
  guint n_kept = 0;

  for (guint i = 0; i < survey->drawn->len; i++)
    if (g_array_index (survey->drawn, Drawn, i).hash <= limit)
      g_array_index (survey->drawn, Drawn, n_kept++) = g_array_index (survey->drawn, Drawn, i);
  g_array_set_size (survey->drawn, n_kept);
}

void
lg_survey_merge (LgSurvey *survey, const LgScanner *scanner)
{
  const LgSurveyed *seen = scanner->surveyed;
  guint n_rows = scanner->rows.n_rows;
  guint64 fingerprint = 0;
  guint n_whole = 0;

  for (guint row = 0; row < n_rows; row++)
    {
      fingerprint += seen->hashes[row];
      n_whole += seen->hashes[row] & 1;
    }
  survey->fingerprint += fingerprint;
  survey->n_whole += n_whole;
  survey->n_records += n_rows;
  for (guint column = 0; column < survey->load->n_columns; column++)
    survey->n_nulls[column] += seen->n_nulls[column];
  if (!survey->has_keys)
    lg_distinct_add (&survey->records, seen->hashes, n_rows);
  for (guint i = 0; i < seen->n_drawn; i++)
    {
      Drawn drawn = seen->drawn[i];

      if (drawn.hash > G_MAXUINT64 >> survey->n_halvings)
        continue;
      drawn.place =
          lg_row_list_append_packed (survey->rows, seen->packed[i].text, seen->packed[i].len);
      g_array_append_val (survey->drawn, drawn);
      while (survey->drawn->len > survey->capacity && survey->n_halvings < MOST_HALVINGS)
        halve (survey);
    }
  if (survey->details != NULL)
    lg_survey_details_merge (survey->details, scanner, seen->details);
}

guint64
lg_load_hash_contents (const LgLoad *load, const LgCell *cells)
{
  guint64 hash = 0;

  for (guint column = 0; column < load->n_columns; column++)
    if (load->binding.brought[column] && !lg_columns_contain (load->plan->key, column))
      hash = hash_cell (cells[column], hash);
  return hash;
}

static int
compare_drawn (gconstpointer a, gconstpointer b)
{
  const Drawn *left = a, *right = b;

  if (left->hash != right->hash)
    return left->hash < right->hash ? -1 : 1;
  return (left->place > right->place) - (left->place < right->place);
}

/* While the sample is the whole extract, its values tell what is the same, however they are spelt.
 */
static void
measure_whole (const LgSurvey *survey, const LgCell *cells, LgDelivery *delivery)
{
  const LgLoad *load = survey->load;
  g_autoptr (LgKeySet) contents = lg_key_set_new (0);
  LgMeasure *figures = delivery->whole->figures;
  double n_whole = (double) survey->n_whole;
  guint64 fingerprint = survey->n_halvings > 0 ? survey->fingerprint : 0;

  for (guint row = 0; survey->n_halvings == 0 && row < survey->drawn->len; row++)
    {
      const Drawn *drawn = &g_array_index (survey->drawn, Drawn, row);
      guint64 hash = lg_load_hash_contents (load, cells + (gsize) row * load->n_columns);

      lg_key_set_add (contents, (LgCell){ (const char *) &hash, sizeof hash, 0 });
      fingerprint += XXH3_64bits_withSeed (&hash, sizeof hash, survey->has_keys ? drawn->hash : 0);
    }
  delivery->fingerprint = g_strdup_printf ("%016" G_GINT64_MODIFIER "x", fingerprint);

  /* A full list has no chance in its length, and new events have 1 / √n. */
  figures[LG_FIGURE_ROWS] =
      (LgMeasure){ (double) survey->n_records, 0.4 / sqrt (MAX (n_whole, 1)) };
  if (survey->n_halvings == 0)
    figures[LG_FIGURE_REPEATED] =
        lg_measure_share (n_whole - lg_key_set_get_size (contents), n_whole);
  else if (!survey->has_keys)
    figures[LG_FIGURE_REPEATED] =
        lg_measure_share (n_whole - lg_distinct_get_count (&survey->records), n_whole);
}

static void
measure_columns (const LgSurvey *survey, const LgCell *cells, LgDelivery *delivery)
{
  const LgLoad *load = survey->load;
  guint n_rows = survey->drawn->len;
  g_autofree guint64 *hashes = g_new (guint64, n_rows + 1);
  g_autofree LgCell *values = g_new (LgCell, n_rows + 1);
  LgSample sample = { n_rows, hashes, survey->has_keys, ldexp (1, -survey->n_halvings) };

  for (guint row = 0; row < n_rows; row++)
    hashes[row] = g_array_index (survey->drawn, Drawn, row).hash;
  lg_delivery_mark_keys (delivery, &sample);
  for (guint column = 0; column < load->n_columns; column++)
    {
      LgFigures *figures =
          lg_delivery_find_column (delivery, lg_load_get_column_name (load, column));

      if (!load->binding.brought[column])
        continue;
      for (guint row = 0; row < n_rows; row++)
        values[row] = cells[(gsize) row * load->n_columns + column];
      figures->is_key = lg_columns_contain (load->plan->key, column);
      figures->figures[LG_FIGURE_EMPTY_CELLS].value = (double) survey->n_nulls[column];
      figures->figures[LG_FIGURE_EMPTY] =
          lg_measure_share ((double) survey->n_nulls[column], (double) survey->n_whole);
      lg_figures_measure (figures, &sample, values);
    }
}

LgDelivery *
lg_survey_finish (LgSurvey *survey, GError **error)
{
  LgLoad *load = survey->load;
  g_autoptr (LgDelivery) delivery = lg_delivery_new ();
  g_autofree LgCell *cells = g_new (LgCell, (gsize) survey->drawn->len * load->n_columns + 1);

  delivery->file = load->result->path != NULL ? g_filename_display_basename (load->result->path)
                                              : g_strdup (load->result->file);
  delivery->is_sampled = survey->n_halvings > 0;
  for (guint i = 0; i < load->n_columns; i++)
    if (lg_load_has_come (load, i))
      lg_delivery_add_column (delivery, lg_load_get_column_name (load, i),
                              lg_table_get_column (load->table, i)->type);
  if (!lg_row_list_seal (survey->rows, error) || !lg_load_total_columns (load, delivery, error))
    return NULL;
  g_array_sort (survey->drawn, compare_drawn);
  for (guint row = 0; row < survey->drawn->len; row++)
    lg_row_list_get (survey->rows, g_array_index (survey->drawn, Drawn, row).place,
                     cells + (gsize) row * load->n_columns);
  measure_whole (survey, cells, delivery);
  measure_columns (survey, cells, delivery);
  if (survey->details != NULL)
    lg_survey_details_finish (survey->details, delivery);
  return g_steal_pointer (&delivery);
}
