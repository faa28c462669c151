/* The same three masks by AVX2, by SSE2 and in plain C. */
#include "read/text/lg-chunk-private.h"

/* The characters from U+0080 to U+02FF, which are valid and in NFC, have these two bytes. */
#define FIRST_LATIN_LEAD ((signed char) 0xC2)
#define LAST_LATIN_LEAD ((signed char) 0xCB)
#define LAST_CONTINUATION ((signed char) 0xBF)

/* A bit for each of 64 bytes. */
typedef struct
{
  guint64 cell_ends, quote_ends, unusual, latin_leads, continuations;
} Word;

static inline void
store_word (LgMarks marks, gsize index, Word word)
{
  guint64 latin = word.latin_leads & word.continuations >> 1;

  marks.cell_ends[index] = GUINT64_TO_LE (word.cell_ends);
  marks.quote_ends[index] = GUINT64_TO_LE (word.quote_ends);
  marks.unusual[index] = GUINT64_TO_LE (word.unusual & ~(latin | latin << 1));
}

static void
mark_portable (const char *text, gsize n_words, char separator, char quote, LgMarks marks)
{
  for (gsize index = 0; index < n_words; index++)
    {
      Word word = { 0 };

      for (guint bit = 0; bit < 64; bit++)
        {
          char c = text[index * 64 + bit];
          signed char byte = (signed char) c;
          gboolean ends_line = c == '\n' || c == '\r';

          word.cell_ends |= (guint64) (ends_line || c == separator) << bit;
          word.quote_ends |= (guint64) (ends_line || c == quote) << bit;
          word.unusual |= (guint64) (byte <= 0) << bit;
          word.latin_leads |= (guint64) (byte >= FIRST_LATIN_LEAD && byte <= LAST_LATIN_LEAD)
                              << bit;
          word.continuations |= (guint64) (byte <= LAST_CONTINUATION) << bit;
        }
      store_word (marks, index, word);
    }
}

#ifdef __x86_64__
#include <immintrin.h>

/* Adds the vector of bytes at @bit to @word. The compiler makes comparisons of whole vectors. */
#define MARK_VECTOR(Bytes, get_bits)                                                               \
  G_STMT_START                                                                                     \
  {                                                                                                \
    Bytes bytes, line_ends;                                                                        \
                                                                                                   \
    memcpy (&bytes, text + index * 64 + bit, sizeof bytes);                                        \
    line_ends = (bytes == '\n') | (bytes == '\r');                                                 \
    word.cell_ends |= get_bits (line_ends | (bytes == (signed char) separator)) << bit;            \
    word.quote_ends |= get_bits (line_ends | (bytes == (signed char) quote)) << bit;               \
    word.unusual |= get_bits (bytes | (bytes == 0)) << bit;                                        \
    word.latin_leads |= get_bits ((bytes > FIRST_LATIN_LEAD - 1) & (bytes < LAST_LATIN_LEAD + 1))  \
                        << bit;                                                                    \
    word.continuations |= get_bits (bytes < LAST_CONTINUATION + 1) << bit;                         \
  }                                                                                                \
  G_STMT_END

typedef signed char Bytes16 __attribute__ ((vector_size (16)));
typedef signed char Bytes32 __attribute__ ((vector_size (32)));

static inline guint64
get_16_bits (Bytes16 truths)
{
  return (guint32) _mm_movemask_epi8 ((__m128i) truths);
}

__attribute__ ((target ("avx2"))) static inline guint64
get_32_bits (Bytes32 truths)
{
  return (guint32) _mm256_movemask_epi8 ((__m256i) truths);
}

static void
mark_sse2 (const char *text, gsize n_words, char separator, char quote, LgMarks marks)
{
  for (gsize index = 0; index < n_words; index++)
    {
      Word word = { 0 };

#pragma GCC unroll 4
      for (guint bit = 0; bit < 64; bit += 16)
        MARK_VECTOR (Bytes16, get_16_bits);
      store_word (marks, index, word);
    }
}

__attribute__ ((target ("avx2"))) static void
mark_avx2 (const char *text, gsize n_words, char separator, char quote, LgMarks marks)
{
  for (gsize index = 0; index < n_words; index++)
    {
      Word word = { 0 };

#pragma GCC unroll 2
      for (guint bit = 0; bit < 64; bit += 32)
        MARK_VECTOR (Bytes32, get_32_bits);
      store_word (marks, index, word);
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
