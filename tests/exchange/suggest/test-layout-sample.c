/* Layouts worked out from samples, and what they then write. */
#include "exchange/suggest/lg-layout-sample.h"
#include "job/run/lg-upload.h"
#include "lg-test-desk.h"

#define SALES                                                                                      \
  "'tables': [{'name': 'sales', 'key': ['id'], 'columns': [{'name': 'id'}, "                       \
  "{'name': 'supplier_name'}, {'name': 'day', 'type': 'date'}, "                                   \
  "{'name': 'fee', 'type': 'decimal'}]}]"
#define EXTRACT "id,supplier_name,day,fee\n7,Zoë,2024-01-31,1234.5\n"

/* Returns: the upload of EXTRACT in the layout of @sample, and in @n_notes the number of guesses.
 */
static char *
imitate (const char *sample, guint n_notes)
{
  g_autoptr (LgDesk) desk = lg_desk_new (SALES);
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (LgUploadLayout) layout = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *path = g_strconcat (desk->path, ".csv", NULL);
  char *written;

  g_free (lg_desk_run (desk, LG_MODE_TEST, EXTRACT));
  g_assert_true (g_file_set_contents (path, sample, -1, NULL));
  layout = lg_upload_layout_new_from_sample ("erp", lg_job_get_config (desk->job)->tables->pdata[0],
                                             path, notes, NULL, &error);
  g_assert_no_error (error);
  lg_job_write_upload (desk->job, "sales", layout, path, FALSE, NULL, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (notes->len, ==, n_notes);
  g_assert_true (g_file_get_contents (path, &written, NULL, NULL));
  return written;
}

static void
test_other_headers (void)
{
  lg_assert_text (imitate ("Betrag;Datum;Supplier;Mandant;Notiz;ID\r\n"
                           "2.000,10;25.12.2023;M\xfcller;001;x;1\r\n"
                           "3,00;01.02.2023;Meier;001;;2\r\n",
                           6),
                  "Betrag;Datum;Supplier;Mandant;Notiz;ID\r\n"
                  "1.234,50;31.01.2024;Zo\xeb;001;;7\r\n");
}

static void
test_quotes (void)
{
  lg_assert_text (imitate ("\"Day\",\"Fee\"\n\"12/25/2023\",\"2.5\"\n\"01/02/2023\",\"3\"\n", 0),
                  "\"Day\",\"Fee\"\n\"01/31/2024\",\"1234.5\"\n");
  lg_assert_text (imitate ("\"id\"\t\"fee\"\n\"a\"\t2.50\n", 0),
                  "\"id\"\t\"fee\"\n\"7\"\t1234.50\n");
}

static void
test_headers_alone (void)
{
  lg_assert_text (imitate ("\xef\xbb\xbf"
                           "Fee,Supplier Name,Branch\n",
                           1),
                  "\xef\xbb\xbf"
                  "Fee,Supplier Name,Branch\n1234.5,Zoë,\n");
}

static void
test_open_dates_are_named (void)
{
  lg_assert_text (imitate ("id,day\n1,01/02/2023\n", 1), "id,day\n7,31/01/2024\n");
}

static void
test_layouts_follow_renaming (void)
{
  g_autoptr (LgDesk) desk = lg_desk_new (SALES);
  g_autoptr (LgConfig) config = lg_request_load_config (desk->request, NULL);
  LgTable *table = config->tables->pdata[0];
  const LgUploadColumn *fee;

  g_ptr_array_add (table->layouts, lg_upload_layout_new_plain ("erp", table));
  g_clear_pointer (
      &((LgUploadColumn *) lg_table_find_layout (table, "erp")->columns->pdata[3])->header, g_free);
  g_ptr_array_unref (lg_config_rename_column (config, "sales", "fee", "amount"));
  fee = lg_table_find_layout (table, "erp")->columns->pdata[3];
  g_assert_cmpstr (fee->column, ==, "amount");
  g_assert_cmpstr (lg_upload_column_get_header (fee), ==, "fee");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/layout-sample/other-headers", test_other_headers);
  g_test_add_func ("/layout-sample/quotes", test_quotes);
  g_test_add_func ("/layout-sample/headers-alone", test_headers_alone);
  g_test_add_func ("/layout-sample/open-dates-are-named", test_open_dates_are_named);
  g_test_add_func ("/layout-sample/layouts-follow-renaming", test_layouts_follow_renaming);
  return g_test_run ();
}
