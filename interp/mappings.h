/* Files that are read in place. Reading past the end of one that has shrunk raises SIGBUS, so a
   handler puts a page of zeros there and notes it. Only a thread with the GIL takes a slot. */
#include <signal.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MAX_MAPPINGS = 256 };

static struct {
  char *volatile start;
  size_t size;
  volatile sig_atomic_t has_shrunk;
} mappings[MAX_MAPPINGS];
static struct sigaction earlier_action;
static uintptr_t page_size;

static void on_bus_error(int number, siginfo_t *about, void *context) {
  char *address = about->si_addr;
  for (int i = 0; i < MAX_MAPPINGS; i++) {
    char *start = mappings[i].start;
    if (start && address >= start && address < start + mappings[i].size) {
      char *page = address - (uintptr_t)address % page_size;
      size_t rest = start + mappings[i].size - page;
      mappings[i].has_shrunk = 1;
      if (mmap(page, rest, PROT_READ, MAP_PRIVATE | MAP_ANON | MAP_FIXED, -1, 0) != MAP_FAILED)
        return;
    }
  }
  sigaction(SIGBUS, &earlier_action, NULL); /* The fault is not ours, and comes again. */
}

/* Puts a file in place of the start of an anonymous mapping, whose rest stays as its padding.
   Gives its slot, or -1. */
static int map_file_over(void *start, size_t size, int file) {
  int slot = 0;
  while (slot < MAX_MAPPINGS && mappings[slot].start) slot++;
  if (slot == MAX_MAPPINGS) return -1;
  struct sigaction action = {.sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO}, earlier;
  page_size = sysconf(_SC_PAGESIZE);
  if (sigaction(SIGBUS, &action, &earlier)) return -1;
  if (earlier.sa_sigaction != on_bus_error) earlier_action = earlier;
  if (mmap(start, size, PROT_READ, MAP_PRIVATE | MAP_FIXED, file, 0) == MAP_FAILED) return -1;
  mappings[slot].size = size;
  mappings[slot].has_shrunk = 0;
  mappings[slot].start = start;
  return slot;
}

#define mapping_has_shrunk(slot) (mappings[slot].has_shrunk)
#define release_mapping(slot) (mappings[slot].start = NULL)
