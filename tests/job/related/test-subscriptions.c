/* Loading an extract again leaves what its download brought. */
#include "lg-test-desk.h"

static const char paired[] =
    "'tables': ["
    "{'name': 'entry', 'key': ['id'], 'columns': [{'name': 'id'}, {'name': 'reg'}, {'name': "
    "'town'}]},"
    "{'name': 'part', 'key': ['entry', 'code'], 'parent': 'entry', 'columns': ["
    " {'name': 'entry', 'references': {'table': 'entry'}}, {'name': 'code'}, {'name': 'label'}]},"
    "{'name': 'firm', 'key': ['id'],"
    " 'reference_data': {'table': 'entry', 'match': {'reg': 'reg'}, 'link': 'link'},"
    " 'columns': [{'name': 'id'}, {'name': 'reg'}, {'name': 'town'}, {'name': 'memo'},"
    " {'name': 'link'}]},"
    "{'name': 'unit', 'key': ['firm', 'code'], 'parent': 'firm', 'reference_data': {'table': "
    "'part'},"
    " 'columns': [{'name': 'firm', 'references': {'table': 'firm'}}, {'name': 'code'},"
    " {'name': 'label'}]}],"
    "'sources': [{'name': 'feed', 'delta': true, 'strategy': 'replace',"
    " 'inputs': [{'table': 'firm', 'download': true}, {'table': 'unit'}]},"
    "{'name': 'other', 'delta': true, 'strategy': 'replace', 'inputs': [{'table': 'unit'}]}]";

static LgDesk *
desk_with_directory (void)
{
  LgDesk *desk = lg_desk_new (paired);

  lg_desk_add (desk, "entry", "id,reg,town\ne1,R1,Ely\ne2,R2,Rye\n");
  lg_desk_add (desk, "part", "entry,code,label\ne1,x,Ex\ne1,y,Why\n");
  lg_assert_save (desk, NULL, "passed +2 ~0 -0 | +2 ~0 -0");
  return desk;
}

static char *
feed (LgDesk *desk, const char *firms, const char *units)
{
  lg_desk_use_source (desk, "feed");
  lg_desk_add (desk, "firm", firms);
  if (units != NULL)
    lg_desk_add (desk, "unit", units);
  return lg_desk_run_every_way (desk, NULL);
}

static void
test_empty_cells_keep_downloaded_values (void)
{
  g_autoptr (LgDesk) desk = desk_with_directory ();
  const char *firms = "id,reg,town,memo,link\na,R1,,hello,\nb,R2,,,wrong\nc,R9,Ayr,,\n";

  lg_assert_text (feed (desk, firms, NULL), "passed +3 ~0 -0 | +0 ~0 -0");
  lg_assert_text (feed (desk, firms, NULL), "passed +0 ~0 -0");
  lg_assert_rows (desk, "SELECT * FROM firm", "a,R1,Ely,hello,e1 b,R2,Rye,-,e2 c,R9,Ayr,-,-");

  /* Sent values still count, as do empty cells that no download could fill. */
  lg_assert_text (feed (desk, "id,reg,town,memo,link\na,R1,,,\nb,R2,Hull,,\nc,R9,,,\n", NULL),
                  "passed +0 ~3 -0");
  lg_assert_rows (desk, "SELECT * FROM firm", "a,R1,Ely,-,e1 b,R2,Hull,-,e2 c,R9,-,-,-");
  lg_desk_add (desk, "firm", "id,town\na,\n");
  lg_assert_save (desk, NULL, "passed +0 ~1 -0");
}

static void
test_a_full_list_spares_downloaded_sub_objects (void)
{
  g_autoptr (LgDesk) desk = desk_with_directory ();
  const char *firms = "id,reg\na,R1\n", *units = "firm,code,label\na,x,\na,own,Mine\n";

  lg_assert_text (feed (desk, firms, units), "passed +1 ~0 -0 | +2 ~0 -0");
  lg_assert_text (feed (desk, firms, units), "passed +0 ~0 -0 | +0 ~0 -0");
  lg_assert_rows (desk, "SELECT code, label FROM unit", "x,Ex own,Mine y,Why");
  lg_desk_use_source (desk, "other");
  lg_desk_add (desk, "unit", "firm,code,label\na,z,Zed\n");
  lg_assert_save (desk, NULL, "passed +1 ~0 -0");
  lg_assert_text (feed (desk, firms, "firm,code,label\na,x,\n"), "passed +0 ~0 -0 | +0 ~0 -1");
  lg_assert_rows (desk, "SELECT code FROM unit ORDER BY 1", "x y z");
}

static void
test_downloaded_sub_objects_go_with_their_parent (void)
{
  g_autoptr (LgDesk) desk = desk_with_directory ();

  g_free (feed (desk, "id,reg\na,R1\nb,R2\n", "firm,code\nb,own\n"));
  lg_assert_text (feed (desk, "id,reg\nb,R2\n", "firm,code\nb,own\n"),
                  "passed +0 ~0 -1 | +0 ~0 -2");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/subscriptions/empty-cells-keep-downloaded-values",
                   test_empty_cells_keep_downloaded_values);
  g_test_add_func ("/subscriptions/a-full-list-spares-downloaded-sub-objects",
                   test_a_full_list_spares_downloaded_sub_objects);
  g_test_add_func ("/subscriptions/downloaded-sub-objects-go-with-their-parent",
                   test_downloaded_sub_objects_go_with_their_parent);
  return g_test_run ();
}
