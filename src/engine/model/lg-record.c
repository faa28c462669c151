#include "model/lg-record-private.h"

/* A type's lists are its first fields, those of its kinds, and its last. */
static const LgField *
get_list (const LgFieldIter *iter, guint index)
{
  static const LgField none[] = { { NULL } };
  const LgRecordType *type = iter->type;
  const LgKind *const *kinds = type->kind_offset > 0 || type->kinds == NULL
                                   ? (const LgKind *[]){ iter->kind, NULL }
                                   : type->kinds;

  if (index == 0)
    return type->fields;
  for (; *kinds != NULL; kinds++)
    if (--index == 0)
      return (*kinds)->fields != NULL ? (*kinds)->fields : none;
  return index == 1 ? type->last_fields : NULL;
}

gboolean
lg_field_iter_next (LgFieldIter *iter)
{
  iter->field = iter->n_lists > 0 ? iter->field + 1 : get_list (iter, iter->n_lists++);
  while (iter->field != NULL && iter->field->key == NULL)
    iter->field = get_list (iter, iter->n_lists++);
  return iter->field != NULL;
}

const LgKind *
lg_record_get_kind (const LgRecordType *type, gconstpointer record)
{
  return type->kind_offset > 0 ? G_STRUCT_MEMBER (const LgKind *, record, type->kind_offset) : NULL;
}

static gsize
get_size (const LgRecordType *type, const LgKind *kind)
{
  return MAX (type->size, kind != NULL ? kind->size : 0);
}

static LgShape
get_owned_shape (const LgField *field)
{
  return field->flags & LG_FIELD_ALIAS ? LG_SHAPE_PLAIN : field->codec->shape;
}

static void
for_each_field (const LgRecordType *type, gpointer record, void (*func) (const LgField *, gpointer))
{
  for (LgFieldIter at = { type, lg_record_get_kind (type, record) }; lg_field_iter_next (&at);)
    if (get_owned_shape (at.field) == LG_SHAPE_PART)
      for_each_field (at.field->detail, record, func);
    else
      func (at.field, record);
}

static void
init_field (const LgField *field, gpointer record)
{
  gpointer *slot = &LG_SLOT (gpointer, field, record);
  const LgRecordType *inner = field->detail;
  LgShape shape = get_owned_shape (field);

  if (shape == LG_SHAPE_BOOLEAN || shape == LG_SHAPE_INT)
    LG_SLOT (int, field, record) = field->initial;
  else if (shape == LG_SHAPE_COUNT)
    LG_SLOT (gint64, field, record) = field->initial;
  else if (shape == LG_SHAPE_NUMBER)
    LG_SLOT (double, field, record) = field->initial;
  else if (shape == LG_SHAPE_TEXT)
    *slot = g_strdup (field->detail);
  else if (shape == LG_SHAPE_TEXTS)
    *slot = lg_names_new ();
  else if (shape == LG_SHAPE_MAPPINGS)
    *slot = lg_mappings_new ();
  else if (shape == LG_SHAPE_CODE_MAP)
    *slot = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  else if (shape == LG_SHAPE_RECORD)
    *slot = lg_record_new (inner, NULL);
  else if (shape == LG_SHAPE_LIST)
    *slot = g_ptr_array_new_with_free_func (inner->destroy);
}

static gpointer
copy_item (gconstpointer item, gpointer type)
{
  return type != NULL ? lg_record_copy (type, item) : g_strdup (item);
}

static void
copy_code (gpointer code, gpointer value, gpointer map)
{
  g_hash_table_insert (map, g_strdup (code), g_strdup (value));
}

static void
unshare_field (const LgField *field, gpointer record)
{
  gpointer *slot = &LG_SLOT (gpointer, field, record);
  LgShape shape = get_owned_shape (field);

  if (shape == LG_SHAPE_TEXT)
    *slot = g_strdup (*slot);
  else if (shape == LG_SHAPE_VECTOR)
    *slot = g_strdupv (*slot);
  else if (shape == LG_SHAPE_CONDITION)
    *slot = lg_condition_copy (*slot);
  else if (shape == LG_SHAPE_RECORD)
    *slot = lg_record_copy (field->detail, *slot);
  else if (shape == LG_SHAPE_TEXTS || shape == LG_SHAPE_LIST)
    *slot = g_ptr_array_copy (*slot, copy_item, (gpointer) field->detail);
  else if (shape == LG_SHAPE_MAPPINGS)
    *slot = g_ptr_array_copy (*slot, copy_item, (gpointer) &lg_mapping_record);
  else if (shape == LG_SHAPE_LIMIT)
    {
      LgLimit *limit = &LG_SLOT (LgLimit, field, record);

      limit->literal = g_strdup (limit->literal);
      limit->column = g_strdup (limit->column);
    }
  else if (shape == LG_SHAPE_CODE_MAP)
    {
      GHashTable *shared = *slot;

      init_field (field, record);
      g_hash_table_foreach (shared, copy_code, *slot);
    }
}

static void
clear_field (const LgField *field, gpointer record)
{
  gpointer *slot = &LG_SLOT (gpointer, field, record);
  LgShape shape = get_owned_shape (field);

  if (shape == LG_SHAPE_TEXT)
    g_free (*slot);
  else if (shape == LG_SHAPE_VECTOR)
    g_strfreev (*slot);
  else if (shape == LG_SHAPE_CONDITION)
    lg_condition_free (*slot);
  else if (shape == LG_SHAPE_RECORD)
    lg_record_free (field->detail, *slot);
  else if (shape == LG_SHAPE_TEXTS || shape == LG_SHAPE_LIST || shape == LG_SHAPE_MAPPINGS)
    g_ptr_array_unref (*slot);
  else if (shape == LG_SHAPE_CODE_MAP)
    g_hash_table_unref (*slot);
  else if (shape == LG_SHAPE_LIMIT)
    {
      g_free (LG_SLOT (LgLimit, field, record).literal);
      g_free (LG_SLOT (LgLimit, field, record).column);
    }
}

gpointer
lg_record_init (const LgRecordType *type, gpointer record)
{
  for_each_field (type, record, init_field);
  return record;
}

gpointer
lg_record_unshare (const LgRecordType *type, gpointer record)
{
  for_each_field (type, record, unshare_field);
  return record;
}

void
lg_record_clear (const LgRecordType *type, gpointer record)
{
  for_each_field (type, record, clear_field);
}

gpointer
lg_record_new (const LgRecordType *type, const LgKind *kind)
{
  gpointer record = g_malloc0 (get_size (type, kind));

  if (kind != NULL)
    G_STRUCT_MEMBER (const LgKind *, record, type->kind_offset) = kind;
  lg_record_init (type, record);
  if (kind != NULL && kind->init != NULL)
    kind->init (record);
  return record;
}

gpointer
lg_record_new_named (const LgRecordType *type, const LgKind *kind, const char *name)
{
  char **record = lg_record_new (type, kind);

  *record = g_strdup (name);
  return record;
}

gpointer
lg_record_copy (const LgRecordType *type, gconstpointer record)
{
  if (record == NULL)
    return NULL;
  return lg_record_unshare (type,
                            g_memdup2 (record, get_size (type, lg_record_get_kind (type, record))));
}

gpointer
lg_record_convert (const LgRecordType *type, gconstpointer record, const LgKind *kind)
{
  gpointer converted = memcpy (g_malloc0 (get_size (type, kind)), record, type->size);

  G_STRUCT_MEMBER (const LgKind *, converted, type->kind_offset) = NULL;
  lg_record_unshare (type, converted);
  G_STRUCT_MEMBER (const LgKind *, converted, type->kind_offset) = kind;
  for (const LgField *field = kind->fields; field != NULL && field->key != NULL; field++)
    init_field (field, converted);
  return converted;
}

void
lg_record_free (const LgRecordType *type, gpointer record)
{
  if (record != NULL)
    lg_record_clear (type, record);
  g_free (record);
}

gboolean
lg_field_is_set (const LgField *field, gconstpointer record)
{
  if (field->codec->shape == LG_SHAPE_TEXT)
    return LG_SLOT (char *, field, record) != NULL;
  if (field->codec->shape == LG_SHAPE_TEXTS)
    return LG_SLOT (GPtrArray *, field, record)->len > 0;
  if (field->codec->shape == LG_SHAPE_COUNT)
    return LG_SLOT (gint64, field, record) != 0;
  return field->codec->shape == LG_SHAPE_NUMBER ? LG_SLOT (double, field, record) > 0
                                                : LG_SLOT (int, field, record) > 0;
}

static void
visit_name (char **name, LgColumnNameFunc func, gpointer data)
{
  if (*name != NULL)
    func (name, data);
}

void
lg_field_foreach_name (const LgField *field, gpointer record, const LgCodec *codec,
                       LgColumnNameFunc func, gpointer data)
{
  GPtrArray **items = &LG_SLOT (GPtrArray *, field, record);
  LgShape shape = get_owned_shape (field);

  if (field->codec == codec)
    visit_name (&LG_SLOT (char *, field, record), func, data);
  else if (shape == LG_SHAPE_PART)
    lg_record_foreach_name (field->detail, record, codec, func, data);
  else if (shape == LG_SHAPE_RECORD)
    lg_record_foreach_name (field->detail, LG_SLOT (gpointer, field, record), codec, func, data);
  else if (shape == LG_SHAPE_LIST || shape == LG_SHAPE_MAPPINGS)
    for (guint i = 0; i < (*items)->len; i++)
      lg_record_foreach_name (shape == LG_SHAPE_LIST ? field->detail : &lg_mapping_record,
                              (*items)->pdata[i], codec, func, data);
  else if (codec != &lg_codec_column)
    return;
  else if (field->codec == &lg_codec_columns)
    lg_names_foreach (*items, func, data);
  else if (shape == LG_SHAPE_LIMIT)
    visit_name (&LG_SLOT (LgLimit, field, record).column, func, data);
  else if (shape == LG_SHAPE_CONDITION && field->codec != &lg_codec_foreign_condition)
    lg_condition_foreach_column (LG_SLOT (LgCondition *, field, record), func, data);
}

void
lg_record_foreach_name (const LgRecordType *type, gpointer record, const LgCodec *codec,
                        LgColumnNameFunc func, gpointer data)
{
  for (LgFieldIter at = { type, lg_record_get_kind (type, record) }; lg_field_iter_next (&at);)
    lg_field_foreach_name (at.field, record, codec, func, data);
}

static const char *
find_label (const LgRecordType *type, const LgKind *kind, const char *key)
{
  const char *label = NULL;

  for (LgFieldIter at = { type, kind }; label == NULL && lg_field_iter_next (&at);)
    {
      LgShape shape = at.field->codec->shape;

      if (at.field->label != NULL && strcmp (at.field->key, key) == 0)
        label = at.field->label;
      else if (shape == LG_SHAPE_PART || shape == LG_SHAPE_RECORD || shape == LG_SHAPE_LIST)
        label = lg_record_type_find_label (at.field->detail, key);
    }
  return label;
}

const char *
lg_record_type_find_label (const LgRecordType *type, const char *key)
{
  const char *label = find_label (type, NULL, key);

  for (guint i = 0; label == NULL && type->kind_offset > 0 && type->kinds[i] != NULL; i++)
    label = find_label (type, type->kinds[i], key);
  return label;
}
