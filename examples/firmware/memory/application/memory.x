/* The flash starts at the loader's `IMAGE`. */
MEMORY {
  FLASH : ORIGIN = 0x00100000, LENGTH = 1M
  RAM : ORIGIN = 0x20000000, LENGTH = 64K
}
