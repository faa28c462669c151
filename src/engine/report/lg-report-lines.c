/* The formats with a line for each finding: JSON Lines and CSV. */
#include "report/lg-csv-writer.h"
#include "report/lg-report-private.h"

typedef enum
{
  FIELD_TABLE,
  FIELD_RULE,
  FIELD_IMPACT,
  FIELD_ROW,
  FIELD_LINE,
  FIELD_KEY,
  FIELD_COLUMN,
  FIELD_VALUE,
  FIELD_OLD_VALUE,
  FIELD_MESSAGE,
  FIELD_TAG,
  FIELD_CONTEXT,
  FIELD_WAIVER,
  N_FIELDS
} Field;

static const char *const field_names[N_FIELDS + 1] = {
  "table", "rule",      "impact",  "row", "line",    "key",    "column",
  "value", "old_value", "message", "tag", "context", "waiver",
};

typedef struct
{
  LgCell cells[N_FIELDS];
  char row[16];
  char line[16];
} Fields;

static LgCell
format_place (guint32 number, char *buffer, gsize size)
{
  if (number == 0)
    return LG_CELL_NULL;
  return (LgCell){ .text = buffer, .len = g_snprintf (buffer, size, "%u", number) };
}

static void
get_fields (const LgFinding *finding, Fields *fields)
{
  LgCell *cells = fields->cells;

  cells[FIELD_TABLE] = lg_cell_from_string (finding->table);
  cells[FIELD_RULE] = lg_cell_from_string (finding->rule);
  cells[FIELD_IMPACT] = lg_cell_from_string (lg_impacts[finding->impact].name);
  cells[FIELD_ROW] = format_place (finding->row, fields->row, sizeof fields->row);
  cells[FIELD_LINE] = format_place (finding->line, fields->line, sizeof fields->line);
  cells[FIELD_KEY] = lg_cell_from_string (finding->key);
  cells[FIELD_COLUMN] = lg_cell_from_string (finding->column);
  cells[FIELD_VALUE] = lg_cell_from_string (finding->value);
  cells[FIELD_OLD_VALUE] = lg_cell_from_string (finding->old_value);
  cells[FIELD_MESSAGE] = lg_cell_from_string (finding->message);
  cells[FIELD_TAG] = lg_cell_from_string (finding->tag);
  cells[FIELD_CONTEXT] = lg_cell_from_string (finding->context);
  cells[FIELD_WAIVER] = lg_cell_from_string (finding->waiver);
}

void
lg_report_append_finding_json (GString *out, const LgFinding *finding)
{
  Fields fields;

  get_fields (finding, &fields);
  for (Field i = 0; i < N_FIELDS; i++)
    {
      gboolean is_json = i == FIELD_ROW || i == FIELD_LINE || i == FIELD_KEY || i == FIELD_CONTEXT;

      g_string_append (out, i == 0 ? "{\"" : ",\"");
      g_string_append (out, field_names[i]);
      g_string_append (out, "\":");
      if (is_json && fields.cells[i].text != NULL)
        g_string_append_len (out, fields.cells[i].text, fields.cells[i].len);
      else
        lg_cell_append_json (out, fields.cells[i]);
    }
  g_string_append_c (out, '}');
}

static gboolean
write_json_line (const LgFinding *finding, gpointer sink, GError **error)
{
  GString *text = lg_sink_get_text (sink);

  lg_report_append_finding_json (text, finding);
  g_string_append_c (text, '\n');
  return lg_sink_drain (sink, error);
}

gboolean
lg_report_write_jsonl (LgSink *sink, const LgReportJobs *jobs, GError **error)
{
  return lg_report_each_finding (jobs, write_json_line, sink, error);
}

static gboolean
write_csv_line (const LgFinding *finding, gpointer sink, GError **error)
{
  g_autofree char *key = finding->key != NULL ? lg_finding_dup_key_text (finding) : NULL;
  Fields fields;

  get_fields (finding, &fields);
  fields.cells[FIELD_KEY] = lg_cell_from_string (key);
  lg_csv_append_row (lg_sink_get_text (sink), &lg_csv_review, fields.cells, N_FIELDS);
  return lg_sink_drain (sink, error);
}

gboolean
lg_report_write_csv (LgSink *sink, const LgReportJobs *jobs, GError **error)
{
  g_string_append (lg_sink_get_text (sink), LG_CSV_BOM);
  lg_csv_append_header (lg_sink_get_text (sink), &lg_csv_review, field_names);
  return lg_report_each_finding (jobs, write_csv_line, sink, error);
}
