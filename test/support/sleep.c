// Sleeps for as many seconds as its first argument says. See scripts/setup/stand-ins.js.
#include <stdlib.h>
#include <unistd.h>

int main(int count, char **arguments) {
  if (count < 2) return 1;
  sleep(atoi(arguments[1]));
  return 0;
}
