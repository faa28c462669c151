#include "read/lg-own-output.h"

#include <sys/xattr.h>

#define ATTRIBUTE "user.loadgate.output"

void
lg_own_output_mark (int fd)
{
  fsetxattr (fd, ATTRIBUTE, "1", 1, 0);
}

gboolean
lg_own_output_is_marked (const char *path)
{
  return getxattr (path, ATTRIBUTE, NULL, 0) >= 0;
}
