/* The ids of the tracks that power:cpu_frequency and power:cpu_idle fill. */

#pragma once

#define PC_KERNEL_FREQUENCY_TRACK "kernel/frequency"
#define PC_KERNEL_IDLE_TRACK "kernel/idle"
