/* The same three masks by AVX2, by SSE2 and in plain C. */
#include "read/text/lg-chunk-private.h"

static void
mark_portable (const char *text, gsize n_words, char separator, char quote, LgMarks marks)
{
  for (gsize word = 0; word < n_words; word++)
    {
      guint64 cell_ends = 0, quote_ends = 0, unusual = 0;

      for (guint bit = 0; bit < 64; bit++)
        {
          char c = text[word * 64 + bit];
          gboolean ends_line = c == '\n' || c == '\r';

          cell_ends |= (guint64) (ends_line || c == separator) << bit;
          quote_ends |= (guint64) (ends_line || c == quote) << bit;
          unusual |= (guint64) ((signed char) c <= 0) << bit;
        }
      marks.cell_ends[word] = GUINT64_TO_LE (cell_ends);
      marks.quote_ends[word] = GUINT64_TO_LE (quote_ends);
      marks.unusual[word] = GUINT64_TO_LE (unusual);
    }
}

#ifdef __x86_64__
#include <immintrin.h>

static void
mark_sse2 (const char *text, gsize n_words, char separator, char quote, LgMarks marks)
{
  for (gsize i = 0; i < n_words * 4; i++)
    {
      __m128i bytes = _mm_loadu_si128 ((const __m128i *) text + i);
      __m128i line_ends = _mm_cmpeq_epi8 (bytes, _mm_set1_epi8 ('\n'))
                          | _mm_cmpeq_epi8 (bytes, _mm_set1_epi8 ('\r'));
      guint16 cell_ends =
          _mm_movemask_epi8 (line_ends | _mm_cmpeq_epi8 (bytes, _mm_set1_epi8 (separator)));
      guint16 quote_ends =
          _mm_movemask_epi8 (line_ends | _mm_cmpeq_epi8 (bytes, _mm_set1_epi8 (quote)));
      guint16 unusual = _mm_movemask_epi8 (_mm_cmpgt_epi8 (_mm_set1_epi8 (1), bytes));

      memcpy ((char *) marks.cell_ends + 2 * i, &cell_ends, 2);
      memcpy ((char *) marks.quote_ends + 2 * i, &quote_ends, 2);
      memcpy ((char *) marks.unusual + 2 * i, &unusual, 2);
    }
}

__attribute__ ((target ("avx2"))) static void
mark_avx2 (const char *text, gsize n_words, char separator, char quote, LgMarks marks)
{
  for (gsize i = 0; i < n_words * 2; i++)
    {
      __m256i bytes = _mm256_loadu_si256 ((const __m256i *) text + i);
      __m256i line_ends = _mm256_cmpeq_epi8 (bytes, _mm256_set1_epi8 ('\n'))
                          | _mm256_cmpeq_epi8 (bytes, _mm256_set1_epi8 ('\r'));
      guint32 cell_ends = _mm256_movemask_epi8 (
          line_ends | _mm256_cmpeq_epi8 (bytes, _mm256_set1_epi8 (separator)));
      guint32 quote_ends =
          _mm256_movemask_epi8 (line_ends | _mm256_cmpeq_epi8 (bytes, _mm256_set1_epi8 (quote)));
      guint32 unusual = _mm256_movemask_epi8 (_mm256_cmpgt_epi8 (_mm256_set1_epi8 (1), bytes));

      memcpy ((char *) marks.cell_ends + 4 * i, &cell_ends, 4);
      memcpy ((char *) marks.quote_ends + 4 * i, &quote_ends, 4);
      memcpy ((char *) marks.unusual + 4 * i, &unusual, 4);
    }
}
#endif

const LgMarkFunc *
lg_mark_funcs (void)
{
#ifdef __x86_64__
  static const LgMarkFunc funcs[] = { mark_avx2, mark_sse2, mark_portable, NULL };

  return __builtin_cpu_supports ("avx2") ? funcs : funcs + 1;
#else
  static const LgMarkFunc funcs[] = { mark_portable, NULL };

  return funcs;
#endif
}
