package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class CartTest {
    private static Cart cartOf(int price, int quantity) {
        Cart cart = new Cart();
        cart.add(price, quantity);
        return cart;
    }

    @Test
    void addsUp() {
        assertEquals(750, cartOf(250, 3).getTotal());
    }

    @Test
    void largeOrdersShipFree() {
        assertEquals(0, cartOf(8000, 1).shipping());
        assertEquals(495, cartOf(1000, 1).shipping());
    }

    @Test
    void eachTenEurosEarnACoupon() {
        assertEquals(0, cartOf(999, 1).coupons());
        assertEquals(2, cartOf(2500, 1).coupons());
    }
}
