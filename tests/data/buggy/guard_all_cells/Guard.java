public class Guard {
    static int[] dz = {-1, 0, 1, 0};
    static int[] ds = {0, 1, 0, -1};

    static boolean schleife(char[][] k, int z, int s) {
        int[][] richtungen = new int[k.length][k[0].length];
        int r = 0;
        while ((richtungen[z][s] & (1 << r)) == 0) {
            richtungen[z][s] |= 1 << r;
            int nz = z + dz[r], ns = s + ds[r];
            if (nz < 0 || ns < 0 || nz >= k.length || ns >= k[0].length) return false;
            if (k[nz][ns] == '#') {
                r = (r + 1) % 4;
            } else {
                z = nz;
                s = ns;
            }
        }
        return true;
    }

    public static int partTwo(String text) {
        String[] zeilen = text.split("\n");
        char[][] k = new char[zeilen.length][];
        int z0 = 0, s0 = 0;
        for (int z = 0; z < k.length; z++) {
            k[z] = zeilen[z].toCharArray();
            if (zeilen[z].indexOf('^') >= 0) {
                z0 = z;
                s0 = zeilen[z].indexOf('^');
            }
        }
        int anzahl = 0;
        for (int z = 0; z < k.length; z++) {
            for (int s = 0; s < k[0].length; s++) {
                if (k[z][s] != '#') {
                    k[z][s] = '#';
                    if (schleife(k, z0, s0)) anzahl++;
                    k[z][s] = '.';
                }
            }
        }
        return anzahl;
    }
}
