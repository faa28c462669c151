#include "value/lg-sketch.h"

#include <math.h>

#include "value/types/lg-type.h"

#define MIN_SLOTS 256u
#define PREFETCH_DISTANCE 8u
#define MAX_TEXTS 1024u
#define MAX_BARS 12
#define FINEST_EXPONENT (-6)

static void
clear_tally (gpointer data)
{
  g_free (((LgFrequency *) data)->label);
}

GArray *
lg_frequencies_new (void)
{
  GArray *tallies = g_array_new (FALSE, FALSE, sizeof (LgFrequency));

  g_array_set_clear_func (tallies, clear_tally);
  return tallies;
}

/* The high bits of a hash decide whether it is kept, and the low bits where. */
static inline gboolean
is_kept (const LgDistinct *distinct, guint64 hash)
{
  return hash != 0 && hash <= G_MAXUINT64 >> distinct->n_halvings;
}

static inline void
insert_hash (LgDistinct *distinct, guint64 hash)
{
  guint32 mask = distinct->n_slots - 1;
  guint32 slot = hash & mask;

  while (distinct->slots[slot] != 0 && distinct->slots[slot] != hash)
    slot = (slot + 1) & mask;
  distinct->n_repeats += (guint64) (distinct->slots[slot] == hash) << distinct->n_halvings;
  distinct->n_kept += distinct->slots[slot] != hash;
  distinct->slots[slot] = hash;
}

static void
make_room (LgDistinct *distinct)
{
  g_autofree guint64 *former = distinct->slots;
  guint32 n_former = distinct->n_slots;

  if (n_former == 0 || 2 * n_former <= distinct->max_slots)
    distinct->n_slots = MAX (2 * n_former, MIN_SLOTS);
  else
    distinct->n_halvings++;
  distinct->slots = g_new0 (guint64, distinct->n_slots);
  distinct->n_kept = 0;
  for (guint32 slot = 0; slot < n_former; slot++)
    if (is_kept (distinct, former[slot]))
      insert_hash (distinct, former[slot]);
}

void
lg_distinct_add (LgDistinct *distinct, const guint64 *hashes, guint n_hashes)
{
  for (guint i = 0; i < n_hashes; i++)
    {
      while (distinct->n_kept >= distinct->n_slots / 4 * 3)
        make_room (distinct);
      if (i + PREFETCH_DISTANCE < n_hashes)
        __builtin_prefetch (distinct->slots
                            + (hashes[i + PREFETCH_DISTANCE] & (distinct->n_slots - 1)));
      distinct->n_added += hashes[i] != 0;
      if (is_kept (distinct, hashes[i]))
        insert_hash (distinct, hashes[i]);
    }
}

guint32
lg_distinct_get_count (const LgDistinct *distinct)
{
  double by_kept = ldexp (distinct->n_kept, (int) distinct->n_halvings);
  double by_repeats = (double) distinct->n_added - (double) distinct->n_repeats;

  /* Where repeats are rare, counting them is far more precise. It fails where one value makes most
   * of them, and then the two differ by more than four standard errors of the first. */
  if (fabs (by_repeats - by_kept) <= 4 * by_kept / sqrt (MAX (distinct->n_kept, 1)))
    return (guint32) MAX (by_repeats, 0);
  return (guint32) MIN (by_kept, distinct->n_added - 1);
}

void
lg_distinct_clear (LgDistinct *distinct)
{
  g_clear_pointer (&distinct->slots, g_free);
}

/* Takes one from every count, as often as it needs to halve the texts. */
static void
forget_rare (LgFrequent *frequent)
{
  g_autoptr (LgKeySet) former = frequent->texts;
  guint32 cut = 1;

  for (guint n_left = MAX_TEXTS;; cut *= 2)
    {
      n_left = 0;
      for (guint id = 0; id < MAX_TEXTS; id++)
        n_left += frequent->counts[id] > cut;
      if (n_left <= MAX_TEXTS / 2)
        break;
    }
  frequent->texts = lg_key_set_new (MAX_TEXTS);
  for (guint id = 0; id < MAX_TEXTS; id++)
    if (frequent->counts[id] > cut)
      frequent->counts[lg_key_set_add (frequent->texts, lg_key_set_get (former, id))] =
          frequent->counts[id] - cut;
}

void
lg_frequent_add (LgFrequent *frequent, LgCell text)
{
  char shortened[LG_FREQUENT_MAX_SIZE + sizeof "…"];
  guint32 n_texts, id;

  if (frequent->texts == NULL)
    {
      frequent->texts = lg_key_set_new (0);
      frequent->counts = g_new (guint32, MAX_TEXTS);
    }
  if (text.len > LG_FREQUENT_MAX_SIZE)
    {
      gsize size = g_utf8_prev_char (text.text + LG_FREQUENT_MAX_SIZE + 1) - text.text;

      memcpy (mempcpy (shortened, text.text, size), "…", sizeof "…");
      text = lg_cell_from_string (shortened);
    }
  n_texts = lg_key_set_get_size (frequent->texts);
  id = lg_key_set_add (frequent->texts, text);
  frequent->counts[id] = id < n_texts ? frequent->counts[id] + 1 : 1;
  if (id == MAX_TEXTS - 1)
    forget_rare (frequent);
}

static int
compare_tallies (gconstpointer a, gconstpointer b)
{
  const LgFrequency *left = a, *right = b;

  if (left->count != right->count)
    return left->count > right->count ? -1 : 1;
  return strcmp (left->label, right->label);
}

GArray *
lg_frequent_list (const LgFrequent *frequent, guint max_texts)
{
  GArray *tallies = lg_frequencies_new ();

  for (guint id = 0; frequent->texts != NULL && id < lg_key_set_get_size (frequent->texts); id++)
    {
      LgFrequency tally = { lg_cell_dup_string (lg_key_set_get (frequent->texts, id)),
                            frequent->counts[id] };

      g_array_append_val (tallies, tally);
    }
  g_array_sort (tallies, compare_tallies);
  return g_array_set_size (tallies, MIN (tallies->len, max_texts));
}

void
lg_frequent_clear (LgFrequent *frequent)
{
  g_clear_pointer (&frequent->texts, lg_key_set_free);
  g_clear_pointer (&frequent->counts, g_free);
}

static gint64
divide_down (gint64 value, gint64 divisor)
{
  return value / divisor - (value % divisor < 0);
}

static guint
get_place (gint64 bin)
{
  return bin - divide_down (bin, LG_HISTOGRAM_BINS) * LG_HISTOGRAM_BINS;
}

static void
widen (LgHistogram *histogram)
{
  LgHistogram wider = { .first = divide_down (histogram->first, 10),
                        .last = divide_down (histogram->last, 10),
                        .exponent = histogram->exponent + 1,
                        .bins_per_unit = pow (10, -histogram->exponent - 1) };

  for (gint64 bin = histogram->first; bin <= histogram->last; bin++)
    wider.counts[get_place (divide_down (bin, 10))] += histogram->counts[get_place (bin)];
  *histogram = wider;
}

void
lg_histogram_add (LgHistogram *histogram, double value)
{
  gboolean is_first = histogram->bins_per_unit == 0;

  if (!(fabs (value) < 1e300))
    return;
  if (is_first)
    *histogram =
        (LgHistogram){ .exponent = FINEST_EXPONENT, .bins_per_unit = pow (10, -FINEST_EXPONENT) };
  for (;; widen (histogram))
    {
      /* The nudge keeps 0.3, which a double holds as a little less, in its own bin. */
      double scaled = value * histogram->bins_per_unit;
      gint64 bin;

      if (fabs (scaled) > 1e13)
        continue;
      bin = (gint64) floor (scaled + fabs (scaled) * 1e-15);
      if (is_first)
        histogram->first = histogram->last = bin;
      if (MAX (bin, histogram->last) - MIN (bin, histogram->first) >= LG_HISTOGRAM_BINS)
        continue;
      histogram->first = MIN (bin, histogram->first);
      histogram->last = MAX (bin, histogram->last);
      histogram->counts[get_place (bin)]++;
      return;
    }
}

static char *
dup_edge (double value, LgScale scale)
{
  g_autoptr (LgArena) arena = NULL;

  if (scale == LG_SCALE_HOURS)
    return g_strdup_printf ("%02d:00", (int) MIN (value, 24));
  if (scale != LG_SCALE_DAYS)
    return g_strdup_printf ("%.15g", value);

  /* The outer bars may reach beyond the years 1 to 9999. */
  arena = lg_arena_new ();
  return g_strndup (
      lg_datetime_from_unix ((gint64) CLAMP (value, -719162, 2932896) * G_TIME_SPAN_DAY, arena)
          .text,
      strlen ("2024-01-31"));
}

static char *
dup_bar_label (double from, double width, LgScale scale)
{
  gboolean is_counted = scale == LG_SCALE_WHOLE || scale == LG_SCALE_DAYS;
  g_autofree char *first = dup_edge (from, scale);
  g_autofree char *last = dup_edge (from + width - is_counted, scale);

  return g_str_equal (first, last) ? g_strdup (first) : g_strdup_printf ("%s – %s", first, last);
}

GArray *
lg_histogram_list (const LgHistogram *histogram, LgScale scale)
{
  static const gint64 groupings[] = { 1, 2, 5, 10, 20 };
  GArray *bars = lg_frequencies_new ();
  LgHistogram bins = *histogram;
  const gint64 *group = groupings;
  double width;

  if (bins.bins_per_unit == 0)
    return bars;
  while (scale != LG_SCALE_FRACTIONAL && bins.exponent < 0)
    widen (&bins);
  while (divide_down (bins.last, *group) - divide_down (bins.first, *group) >= MAX_BARS)
    group++;
  width = pow (10, bins.exponent) * (double) *group;
  for (gint64 bar = divide_down (bins.first, *group); bar * *group <= bins.last; bar++)
    {
      LgFrequency tally = { dup_bar_label ((double) bar * width, width, scale), 0 };

      for (gint64 bin = MAX (bar * *group, bins.first);
           bin <= MIN ((bar + 1) * *group - 1, bins.last); bin++)
        tally.count += bins.counts[get_place (bin)];
      g_array_append_val (bars, tally);
    }
  return bars;
}
