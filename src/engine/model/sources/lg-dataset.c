#include "model/sources/lg-dataset.h"

#include <glib/gi18n-lib.h>

const LgChoice lg_dataset_types[] = {
  { "plain", N_ ("Plain rows"), N_ ("Rows that need no timestamps.") },
  { "event", N_ ("Events"), N_ ("Things that happened, such as visits, with their timestamps.") },
  { "object", N_ ("Objects"), N_ ("Things that change, such as orders, with their timestamps.") },
  { NULL },
};

LgDataset *
lg_dataset_new (void)
{
  return g_new0 (LgDataset, 1);
}

LgDataset *
lg_dataset_copy (const LgDataset *dataset)
{
  LgDataset *copy = g_new (LgDataset, 1);
  *copy = (LgDataset){ dataset->type, g_strdup (dataset->created), g_strdup (dataset->updated),
                       g_strdup (dataset->subject), g_strdup (dataset->identifier) };
  return copy;
}

void
lg_dataset_free (LgDataset *dataset)
{
  if (dataset == NULL)
    return;
  g_free (dataset->created);
  g_free (dataset->updated);
  g_free (dataset->subject);
  g_free (dataset->identifier);
  g_free (dataset);
}
