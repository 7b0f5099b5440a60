// Lets cells hold two types that neither this file nor tiny owns.
irdlvm.attach @tiny::@storable to f32 values {bytes = 4}
irdlvm.attach @tiny::@storable to complex<f32> values {bytes = 8}
