/* Summaries of any number of values in bounded memory. Each is exact while the values are few. */
#pragma once

#include "value/lg-key-set.h"

typedef struct
{
  char *label;
  guint32 count;
} LgFrequency;

/* Counts distinct hashes. When it is full it keeps every second one, then every fourth, and so on.
 */
typedef struct
{
  guint64 *slots;
  guint32 n_slots;
  guint32 max_slots;
  guint32 n_kept;
  guint32 n_added;
  guint n_halvings;
  guint64 n_repeats; /* each one seen stands for those that halving hid */
} LgDistinct;

/* A hash of 0 stands for no value. */
void lg_distinct_add (LgDistinct *distinct, const guint64 *hashes, guint n_hashes);
guint32 lg_distinct_get_count (const LgDistinct *distinct);
void lg_distinct_clear (LgDistinct *distinct);

/* Counts the commonest texts, by the method of Misra and Gries. */
typedef struct
{
  LgKeySet *texts;
  guint32 *counts;
} LgFrequent;

/* Longer texts are cut to this many bytes, and end in an ellipsis. */
#define LG_FREQUENT_MAX_SIZE 120u

void lg_frequent_add (LgFrequent *frequent, LgCell text);

/* Returns: (transfer full) (element-type LgFrequency): the commonest first. */
GArray *lg_frequent_list (const LgFrequent *frequent, guint max_texts);
void lg_frequent_clear (LgFrequent *frequent);

#define LG_HISTOGRAM_BINS 120

typedef enum
{
  LG_SCALE_WHOLE,
  LG_SCALE_FRACTIONAL,
  LG_SCALE_DAYS, /* since 1970 */
  LG_SCALE_HOURS,
} LgScale;

/* Its bins are a power of ten wide, and grow tenfold whenever a value does not fit. */
typedef struct
{
  guint32 counts[LG_HISTOGRAM_BINS]; /* a ring: bin i is at i modulo the size */
  gint64 first, last;
  int exponent;
  double bins_per_unit; /* 0 until there is a value */
} LgHistogram;

void lg_histogram_add (LgHistogram *histogram, double value);

/* Returns: (transfer full) (element-type LgFrequency) */
GArray *lg_histogram_list (const LgHistogram *histogram, LgScale scale);

/* Returns: an empty array that owns its LgFrequency items. */
GArray *lg_frequencies_new (void);
