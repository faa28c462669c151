#include "lg-test-support.h"
#include "value/lg-byte-count.h"

static void
test_every_length (void)
{
  guint8 bytes[600];

  for (gsize i = 0; i < sizeof bytes; i++)
    bytes[i] = (guint8) (0x80 | i % 4);
  for (gsize n = 0; n <= sizeof bytes; n++)
    {
      g_assert_cmpuint (lg_count_bytes (bytes, n, 0x80, 0x80), ==, n);
      g_assert_cmpuint (lg_count_bytes (bytes, n, 0x01, 0x01), ==, n / 2);
      g_assert_cmpuint (lg_count_bytes (bytes, n, 0x03, 0), ==, (n + 3) / 4);
      g_assert_cmpuint (lg_count_bytes (bytes, n, 0xFF, 0), ==, 0);
    }
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/byte-count/every-length", test_every_length);
  return g_test_run ();
}
