/* Arm's board MPS2 with a Cortex-M4, as QEMU has it. It has only RAM, so parts of that stand for flash. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  RAM : ORIGIN = 0x20000000, LENGTH = 64K
  KEYS : ORIGIN = 0x21000000, LENGTH = 16M
}

/* A key needs no alignment. This one starts at an odd address to show that. */
SECTIONS {
  .key ORIGIN(KEYS) + 1 : { KEEP(*(.key)) } > KEYS
} INSERT AFTER .got;
