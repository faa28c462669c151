#include "widgets/lg-widgets.h"

#include "views/findings/lg-findings-view.h"
#include "widgets/grid/lg-grid.h"
#include "widgets/lg-progress-row.h"
#include "widgets/lg-read-controls.h"
#include "widgets/lg-toolkit-mends.h"
#include "widgets/lg-verdict.h"

void
lg_widgets_init (void)
{
  g_type_ensure (LG_TYPE_FINDINGS_VIEW);
  g_type_ensure (LG_TYPE_GRID);
  g_type_ensure (LG_TYPE_PROGRESS_ROW);
  g_type_ensure (LG_TYPE_READ_CONTROLS);
  g_type_ensure (LG_TYPE_VERDICT);

  lg_toolkit_mends_init ();
}
