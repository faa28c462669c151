#include "model/sources/lg-dataset.h"

#include <glib/gi18n-lib.h>

const LgChoice lg_dataset_types[] = {
  { "plain", N_ ("Plain rows"), N_ ("Rows that need no timestamps.") },
  { "event", N_ ("Events"), N_ ("Things that happened, such as visits, with their timestamps.") },
  { "object", N_ ("Objects"), N_ ("Things that change, such as orders, with their timestamps.") },
  { NULL },
};

#define DATASET(member) offsetof (LgDataset, member)

static const LgField fields[] = {
  { "type", &lg_codec_choice, DATASET (type), lg_dataset_types },
  { "created", &lg_codec_column, DATASET (created), .label = N_ ("Created Timestamp") },
  { "updated", &lg_codec_column, DATASET (updated), .label = N_ ("Updated Timestamp") },
  { "subject", &lg_codec_string, DATASET (subject), .label = N_ ("Subject") },
  { "identifier", &lg_codec_column, DATASET (identifier), .label = N_ ("Shared Identifier") },
  { NULL },
};

const LgRecordType lg_dataset_record = { LG_RECORD_OF (LgDataset, lg_dataset), fields };
